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
        marked("    "),
    ] {
        assert_eq!(reading(&text), reading(CLEAN), "{text}");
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
        ("cache-control: max-age=soon".into(), [0, 0], ""),
("cache-control: private, max-age=9\nvary: cookie".into(), [9, -1], ""),
("HTTP/2 302\ncache-control: private".into(), [0, -1], "private"),
("cache-control: no-store\ncdn-cache-control: max-age=9".into(), [-1, -1], "cdn-rules"),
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
        ("cache-control: max-age=9\naccess-control-allow-origin: https://a.example\nvary\nOrigin".into(), [9, 9], ""),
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
