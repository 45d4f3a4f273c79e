//! Pasted headers, and what RFC 9111 makes of them.

use crate::command::command;
use crate::support::*;
use cache_lesson::http::headers::read;
use cache_lesson::site::content::labels::of_command as words;
use serde_json::{Value, json};
use std::sync::LazyLock;

const DATE: &str = "date: Tue, 05 Mar 2024 10:00:00 GMT";
const CLEAN: &str = "HTTP/2 404\ndate: Tue, 05 Mar 2024 10:00:00 GMT\ncache-control: public, max-age=60, s-maxage=3600\nage: 120\nvary: Origin, Accept-Language\nset-cookie: id=SECRET\n";

fn reading(text: &str) -> Value {
    static WORDS: LazyLock<cache_lesson::words::Words> = LazyLock::new(words);
    let response = read(text).unwrap_or_else(|_| panic!("{text}"));
    let (report, kept) = (response.report(&WORDS), response.without_secrets());
    assert_eq!(read(&kept).unwrap().report(&WORDS), report, "{kept}");
    assert!(
        ![kept, report.to_string()].iter().any(|said| said.contains("SECRET") || said.contains('⟦')),
        "{report}"
    );
    report
}

#[test]
fn the_command_prints_the_documented_fields() {
    let expected = json!({
        "status": 404, "age": 120, "vary": ["accept-language", "origin"],
        "browser": { "stores": true, "lifetime": 60, "heuristic": false, "freshFor": 0 },
        "shared": { "stores": true, "lifetime": 3600, "heuristic": false, "freshFor": 3480 },
    });
    assert_includes(&command(&["headers", "-"], CLEAN.as_bytes()).json(), &expected, "");
}

#[test]
fn every_way_of_pasting_reads_the_same() {
    let (status, fields) = CLEAN.split_once('\n').unwrap();
    let marked = |mark: &str| String::from_iter(CLEAN.lines().map(|line| format!("{mark}{line}\r\n")));
    let listed = Vec::from_iter(
        fields
            .lines()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| json!({ "name": name, "value": value })),
    );
    let request = "Request Headers\n:authority\nexample.com\ncache-control\nno-cache\ncookie\nid=SECRET";
    for text in [
        format!("\u{feff}me@box:~$ curl -I https://example.com\n{}\n", marked("")),
        format!("HTTP/1.1 301 Moved\nLocation: /a\nCache-Control: no-store\n\n{CLEAN}"),
        format!(
            "* Connected\n> GET / HTTP/2\n> Cache-Control: no-cache\n> \n  0  0 --:--\r100 5{}<\n<html>\nage: 9\nHTTP/1.1 500 Oops\n* Done",
            marked("< ")
        ),
        format!(
            "GET / HTTP/1.1\nCache-Control: no-cache\nCookie: id=SECRET\n\n{CLEAN}\ncache-control: no-store"
        ),
        format!(
            "Request URL\nhttps://example.com/\nStatus Code\n404 Not Found\nResponse Headers\n{}{request}",
            fields.replace(": ", "\n")
        ),
        format!("Status Code:\n404 Not Found\n{}", fields.replace(": ", ":\n")),
        format!(":status: 404\n{}", fields.replace(": ", "\t")),
        format!("Status\n404\n{}", fields.replace(": ", "\n\t")),
        format!(
            "{status}\n{}",
            fields.replace("c, ", "c\nCACHE-CONTROL: ").replace("Origin, ", "Origin\nVary: ")
        ),
        format!(
            "{status}\n{}",
            String::from_iter(
                fields.lines().map(|line| format!("\u{1b}[1m{}\n", line.replacen(':', "\u{1b}[0m:", 1)))
            )
        ),
        format!("Request\n:method: GET\nCache-Control: no-cache\n\nResponse\n:status: 404\n{fields}"),
        format!("Status Code: 404\n{fields}accept:\ntext/html\ncache-control:\nno-cache"),
        format!("  0  0 --:--:-- --:--:--     0{CLEAN}"),
        CLEAN.replace("c, ", "c,\n  "),
        CLEAN.replace('\n', "\n\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.to_uppercase(),
        marked("> "),
        marked("- "),
        marked("> < "),
        format!("Here it is:\n```http\n{CLEAN}```\nAny ideas?"),
        CLEAN.replace("cache-control: public, max-age=60, s-maxage=3600", "\n`cache-control: public, max-age=60, s-maxage=3600`"),
        CLEAN.replace("3600", "3600  # one hour").replace("120", "120 (two minutes)"),
        format!("{status}\n{}", String::from_iter(fields.lines().map(|line| format!("| {} |\n", line.replacen(':', " |", 1))))),
        json!({ "log": { "entries": [{ "request": { "method": "GET", "headers": [{ "name": "cache-control", "value": "no-cache" }] }, "response": { "status": 404, "headers": listed } }] } }).to_string(),
        json!({ "status": 404, "Response Headers (1 kB)": { "status": 404, "headers": listed } }).to_string(),
        marked("    "),
    ] {
        let [mut pasted, mut clean] = [&text[..], CLEAN].map(reading);
        // The notes on what was left out differ, and have a test of their own.
        [&mut pasted, &mut clean].into_iter().for_each(|report| _ = report["read"].take());
        assert_eq!(pasted, clean, "{text}");
    }
}

#[test]
fn lifetimes_and_findings_follow_the_rfc() {
    let modified = "last-modified: Tue, 05 Mar 2024 09:00:00 GMT";
    // A lifetime of -1 stands for a response that may not be stored.
    for (text, lifetimes, findings) in [
        ("cache-control: max-age=600\nage: 590".into(), [600, 600], ""),
        ("cache-control: no-store, max-age=9".into(), [-1, -1], ""),
        ("cache-control: no-cache, max-age=9".into(), [0, 0], ""),
        ("cache-control: private, max-age=9".into(), [9, -1], "private"),
        ("cache-control: private=\"a, no-store\", no-cache=\"b\", max-age=\"9\"".into(), [9, 9], ""),
        ("cache-control: max-age=9, max-age=5".into(), [9, 9], ""),
        ("cache-control: max-age=soon".into(), [0, 0], "unreadable-value"),
("cache-control: private, max-age=9\nvary: cookie".into(), [9, -1], ""),
("HTTP/2 302\ncache-control: private".into(), [0, -1], "stored-redirect private"),
("cache-control: no-store\ncdn-cache-control: max-age=9".into(), [-1, 9], "cdn-rules"),
        ("cache-control: max-age=99999999999999999999999".into(), [1 << 31, 1 << 31], ""),
        ("cache-control: max-age=9\nvary: *".into(), [0, 0], ""),
        (format!("{DATE}\nexpires: Tuesday, 05-Mar-24 10:01:00 GMT"), [60, 60], ""),
        (format!("{DATE}\n{modified}\nexpires: 0"), [0, 0], ""),
        (format!("{DATE}\nexpires: tomorrow"), [0, 0], "unreadable-date"),
        ("expires: Tue, 05 Mar 2024 10:01:00 GMT".into(), [0, 0], "missing-date"),
        (format!("{DATE}\n{modified}"), [360, 360], "guessed-lifetime"),
        (format!("{DATE}\n{modified}\ncache-control: s-maxage=9"), [360, 9], "guessed-lifetime"),
        (format!("HTTP/1.1 302 Found\n{DATE}\n{modified}"), [-1, -1], ""),
        ("content-type: text/html".into(), [0, 0], "no-lifetime"),
        ("HTTP/2 500\ncache-control: max-age=9".into(), [9, 9], "stored-error"),
        ("HTTP/2 500\nset-cookie: SECRET".into(), [-1, -1], ""),
        ("cache-control: max-age=9\nset-cookie: SECRET".into(), [9, 9], "shared-cookie"),
        ("cache-control: max-age=9\naccess-control-allow-origin: https://a.example".into(), [9, 9], "cors-vary"),
        ("cache-control: max-age=9\naccess-control-allow-origin: https://a.example\nvary\nOrigin".into(), [9, 9], "vary-may-be-ignored"),
        ("cache-control: max-age=9\naccess-control-allow-origin: *".into(), [9, 9], ""),
        ("> GET / HTTP/2\n> authorization: SECRET\n>\n< HTTP/2 200\n< cache-control: max-age=9".into(), [9, -1], ""),
        ("> GET / HTTP/2\n> authorization: SECRET\n>\n< HTTP/2 200\n< cache-control: s-maxage=9, max-age=1".into(), [1, 9], "authorized-shared"),
        ("cache-control: max-age=9, stale-while-revalidate=5, stale-if-error=7".into(), [9, 9], "stale-while-revalidate stale-if-error"),
        ("cache-control: max-age=9, s-maxage=20, stale-while-revalidate=5".into(), [9, 20], "stale-while-revalidate stale-forbidden"),
        ("cache-control: max-age=9, must-revalidate, stale-if-error=5".into(), [9, 9], "stale-forbidden"),
    ] {
        let report = reading(&text as &String);
        let lifetime = |holder: &str| if report[holder]["stores"] == true { report[holder]["lifetime"].as_i64().unwrap() } else { -1 };
        let codes = Vec::from_iter(report["findings"].as_array().unwrap().iter().map(|each| each["code"].as_str().unwrap()));
        assert_eq!((["browser", "shared"].map(lifetime), codes.join(" ").as_str()), (lifetimes, findings), "{text}");
    }
}

#[test]
fn text_with_no_header_or_over_the_limit_exits_2() {
    let long = CLEAN.repeat(1 + (1 << 20) / CLEAN.len());
    for (text, reason) in [
        ("", "no response header"),
        ("Note: it is old", "no response header"),
        ("{ \"age\": 5 }", "no response header"),
        ("HTTP/2 200", "no response header"),
        (&long, "1 MiB"),
    ] {
        let ran = command(&["headers", "-"], text.as_bytes());
        assert!(ran.status == 2 && ran.error.contains(reason), "{}", ran.error);
    }
}

#[test]
fn no_mixture_of_fragments_panics() {
    let fragments = Vec::from_iter(CLEAN.split_inclusive([' ', ':', '\n']).chain([
        "\n",
        "<",
        "> ",
        "\u{1b}",
        "é",
        "\"",
        ",",
        "expires: ",
        "\t",
    ]));
    let mut rng = fastrand::Rng::with_seed(1);
    let texts = (0..3000).map(|_| String::from_iter((0..20).map(|_| *rng.choice(&fragments).unwrap())));
    let words = words();
    assert!(
        texts
            .filter_map(|text| read(&text).ok())
            .filter(|response| response.report(&words).is_object())
            .count()
            > 100
    );
}

#[test]
fn every_case_has_its_fields_and_findings() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../cases/headers.json")).unwrap();
    for case in cases {
        let text = case["text"].as_str().unwrap();
        if read(text).is_err() {
            assert!(case["refused"] == true || case["orRefused"] == true, "{}", case["name"]);
            continue;
        }
        let report = reading(text);
        let has = |code: &Value| {
            report["findings"].as_array().unwrap().iter().any(|finding| finding["code"] == *code)
        };
        let listed = |name: &str| case[name].as_array().into_iter().flatten();
        assert!(
            case["refused"] != true && listed("has").all(has) && !listed("lacks").any(has),
            "{}: {report}",
            case["name"]
        );
        assert_includes(&report, case.get("fields").unwrap_or(&json!({})), text);
    }
}

#[test]
fn a_shape_that_could_be_misread_is_refused_with_its_cause() {
    for (text, code) in [
        ("{'Cache-Control': 'max-age=60'}", "shape"),
        ("Headers {\n  'cache-control': 'no-store',\n  etag: 'a'\n}", "shape"),
        ("HTTP/2 200 cache-control: no-store age: 5", "shape"),
        ("content-type: text/html\nWe send cache-control: no-store", "shape"),
        ("Content-Type: text/html\nCache-Control    {no-store}", "shape"),
        ("> POST /a HTTP/2\n>\n< HTTP/2 200\n< cache-control: max-age=9", "not-get"),
        ("Request Method\nPOST\nStatus Code\n200 OK\ncache-control\nmax-age=9", "not-get"),
        ("accept: text/html\ncache-control: max-age=60\netag: a", "mixed"),
        (r#"{"log":{"entries":[{},{}]}}"#, "several"),
        (r#"{"Request Headers (1 kB)":{"headers":[{"name":"Cache-Control","value":"no-cache"}]}}"#, "none"),
        ("Follow-up: the page is old\n=====\n-----", "none"),
    ] {
        assert_eq!(
            read(text).err().map(|problem| problem.code.to_string()),
            Some(format!("headers.{code}")),
            "{text}"
        );
    }
}

#[test]
fn what_was_assumed_left_out_or_unknown_is_said() {
    for (text, pointer, said) in [
        ("cache-control: max-age=9", "/read/notes/0", "assumes 200"),
        ("HTTP/2 301\nlocation: /a\n\nHTTP/2 200\nage: 0", "/read/notes/0", "left out: 301"),
        ("HTTP/2 200\ncache-control: no-store <- ours", "/read/notes/0", "remark"),
        ("HTTP/2 200\nage: 1\n\nAnd later:\nHTTP/2 404\nage: 2", "/read/notes/0", "taken as the body"),
        ("expires: Tue, 05 Mar 2024 10:01:00 GMT", "/summary/browser", "unknown"),
        ("cache-control: public max-age=60", "/summary/shared", "unknown"),
        ("cache-control: maxage=60", "/summary/browser", "unknown"),
        ("cf-cache-status: HIT", "/summary/answered", "Yes: Cloudflare"),
        ("cf-cache-status: MISS\nx-vercel-cache: STALE", "/summary/answered", "Yes: Vercel"),
        ("x-cache: RefreshHit from cloudfront", "/summary/answered", "CloudFront served its copy, after"),
        ("x-cache: Miss from cloudfront", "/summary/answered", "No: CloudFront"),
        ("x-cache: MISS, HIT\nx-served-by: cache-iad-1, cache-ams-2", "/summary/answered", "Yes: Fastly"),
        (
            "x-cache: TCP_MEM_HIT from a1.deploy.akamaitechnologies.com (AkamaiGHost)",
            "/summary/answered",
            "Yes: Akamai",
        ),
        ("x-nextjs-cache: HIT", "/summary/answered", "Yes: Next.js"),
        (
            "cache-status: Origin; fwd=uri-miss, \"Hit Edge\"; hit; ttl=30",
            "/summary/answered",
            "Yes: Hit Edge",
        ),
        ("cache-status: \"Hit Edge\"; fwd=miss; stored", "/summary/answered", "No: Hit Edge"),
    ] {
        let report = reading(text);
        assert!(
            report.pointer(pointer).and_then(Value::as_str).is_some_and(|text| text.contains(said)),
            "{text}: {report}"
        );
    }
}

#[test]
fn a_body_that_is_not_utf_8_does_not_hide_the_headers() {
    for body in [&b"caf\xe9"[..], b"\x89PNG\r\n\x1a\n\x00\xff\xfe"] {
        let pasted = [CLEAN.as_bytes(), b"\r\n", body].concat();
        assert_eq!(command(&["headers", "-"], &pasted).json(), reading(CLEAN));
    }
}
