"""Has every page note its own errors, since WebKit's driver does not report them."""

from django.http import HttpResponse

PATH = "/error-log.js"
SCRIPT = """
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  const note = ({ message, reason, blockedURI, target }) => {
    const what = message ?? reason ?? blockedURI ?? target.outerHTML;
    localStorage.errors = `${localStorage.errors ?? ""}${location.pathname} ${type}: ${what}\\n`;
  };
  addEventListener(type, note, true);
}
"""
TAKE_ERRORS = "const { errors = '' } = localStorage; delete localStorage.errors; return errors"


def middleware(get_response):
    def add_script(request):
        if request.path == PATH:
            return HttpResponse(SCRIPT, content_type="text/javascript")
        response = get_response(request)
        tag = f'<head><script src="{PATH}"></script>'
        response.content = response.content.replace(b"<head>", tag.encode(), 1)
        return response

    return add_script
