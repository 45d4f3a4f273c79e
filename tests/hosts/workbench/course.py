"""What Open edX gives the XBlock and the workbench lacks: units, signed-in learners, grades and a reset."""

from collections import defaultdict
from types import SimpleNamespace

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import include, path
from workbench import scenarios, views
from workbench.models import XBlockState
from workbench.runtime import WorkbenchRuntime

published_grades = defaultdict(list)


class CourseRuntime(WorkbenchRuntime):
    def __init__(self, user_id=None):
        super().__init__(user_id)
        self._services["user"].get_current_user().opt_attrs["edx-platform.user_id"] = user_id

    def _patch_xblock(self, block):
        super()._patch_xblock(block)
        block.location = SimpleNamespace(block_id=block.scope_ids.usage_id)

    def handler_url(self, *arguments, **options):
        # The XBlock adds a file's path to this address, so it can have no query.
        return super().handler_url(*arguments, **options).partition("?")[0]

    def publish(self, block, event_type, event_data):
        if event_type == "grade":
            published_grades[block.scope_ids.usage_id, self.user_id].append(event_data["value"])


def usage_of(unit):
    return scenarios.SCENARIOS[unit].usage_id


def add_unit(_request):
    unit = f"unit-{len(scenarios.SCENARIOS)}"
    scenarios.add_xml_scenario(unit, unit, "<scorm/>")
    return JsonResponse({"unit": unit, "studio": f"handler/{usage_of(unit)}/studio_submit/"})


def sign_in(_request, unit, learner):
    response = redirect("workbench_show_scenario", unit)
    response.set_cookie("learner", learner)
    return response


def record(request, unit, learner):
    usage = usage_of(unit)
    if request.method == "DELETE":
        XBlockState.objects.filter(scope_id=usage, user_id=learner).delete()
        published_grades.pop((usage, learner), None)
    block = CourseRuntime(learner).get_block(usage)
    return JsonResponse({"data": block.scorm_data, "grades": published_grades[usage, learner]})


views.WorkbenchRuntime = CourseRuntime
views.get_student_id = lambda request: request.COOKIES.get("learner", "teacher")

urlpatterns = [
    # Chromium asks for it unprompted, and would log a 404 as the page's error.
    path("favicon.ico", lambda _request: HttpResponse(status=204)),
    path("units", add_unit),
    path("units/<unit>/<learner>", sign_in),
    path("units/<unit>/<learner>/record", record),
    path("", include("workbench.urls")),
]
