"""Submits a page's form with the values that a browser would send."""

from html.parser import HTMLParser


class _FormParser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append((attributes.get("action"), {}))
        elif tag == "input" and attributes.get("type") not in ("radio", "checkbox", "file"):
            self.forms[-1][1][attributes["name"]] = attributes.get("value", "")


def submit_form(client, response, form_field="csrf_token", **values):
    """Submit the last form in `response` that has `form_field`, with `values` filled in, and follow any redirect."""
    parser = _FormParser()
    parser.feed(response.text)
    action, fields = [form for form in parser.forms if form_field in form[1]][-1]
    return client.test_client.post(action or response.request.full_path, data=fields | values, follow_redirects=True)
