"""Serves Open edX's SCORM XBlock, unchanged, in the XBlock SDK's workbench.

It keeps its data in the current folder, listens on a free loopback port, and prints its address.
It stops when its standard input closes, so it cannot outlive the tests.
"""

import os
import sys
import threading

import django
from django.conf import settings
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from workbench import settings as defaults

HOST = "127.0.0.1"


def configure():
    # The pop-up's template loads this tag library of Open edX's, and uses nothing from it.
    defaults.TEMPLATES[0]["OPTIONS"]["libraries"] = {"theme_pipeline": "django.templatetags.static"}
    changes = {
        "ALLOWED_HOSTS": [HOST],
        "DATABASES": {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "workbench.db"}},
        "INSTALLED_APPS": [name for name in defaults.INSTALLED_APPS if name != "djpyfs"],
        "LOGGING": {"version": 1, "loggers": {"django.server": {"level": "ERROR"}}},
        "MEDIA_ROOT": os.path.abspath("media"),
        "MEDIA_URL": "/media/",
        "MIDDLEWARE": [name for name in defaults.MIDDLEWARE if "csrf" not in name],
        "ROOT_URLCONF": "course",
    }
    settings.configure(**{name: value for name, value in vars(defaults).items() if name.isupper()} | changes)
    django.setup()
    call_command("migrate", run_syncdb=True, skip_checks=True, verbosity=0)


def one_at_a_time(application):
    """The workbench stores all of a learner's fields in one row, which requests at the same time would garble."""
    turn = threading.Lock()

    def serve(environ, start_response):
        with turn:
            return application(environ, start_response)

    return serve


configure()
server = ThreadedWSGIServer((HOST, 0), WSGIRequestHandler)
server.set_app(one_at_a_time(get_wsgi_application()))
threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"http://{HOST}:{server.server_port}/", flush=True)
sys.stdin.read()
