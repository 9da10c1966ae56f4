"""Commands for the portal."""

from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from autograder.cli import options
from autograder.cli.output import print_message
from autograder.errors import GoodfitError
from autograder.utils.files import create_private_file

commands = Typer()


@commands.command("serve")
def run_serve_command(
    port: Annotated[int, Option(help="The port to listen on. 0 selects a free one.", min=0, max=65535)] = 8000,
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    behind_proxy: Annotated[
        bool, Option("--behind-proxy", help="Use secure cookies, for a TLS reverse proxy.")
    ] = False,
    job_count: options.JobCount = None,
) -> None:
    """Run the course portal, where students download handouts, submit and read their feedback."""
    from autograder.course.directory import get_current_course
    from autograder.web.server import serve_portal

    def report_url(url: str) -> None:
        print_message(f"Create sign-in links with `goodfit links`.\nThe portal is at {url}")

    serve_portal(
        get_current_course(), host, port, job_count=job_count, behind_proxy=behind_proxy, report_url=report_url
    )


@commands.command("links")
def run_links_command(
    portal_url: Annotated[
        str, Option("--url", help="The portal's URL, as its users reach it.")
    ] = "http://127.0.0.1:8000",
    output_path: Annotated[
        Path | None, Option("--out", help="Write the table here.", dir_okay=False, show_default="print it")
    ] = None,
    student_id: Annotated[str | None, Option("--student", help="Replace this student's link.", metavar="ID")] = None,
    staff_name: Annotated[
        str | None, Option("--staff", help="Print a link for this staff member.", metavar="NAME")
    ] = None,
    renew: Annotated[bool, Option("--renew", help="Replace every student's link.")] = False,
    revoke: Annotated[
        bool, Option("--revoke", help="Revoke the link of --student or --staff, and create no new one.")
    ] = False,
) -> None:
    """Create sign-in links for the portal: by default, a mail-merge table for the students who have none."""
    from autograder.course.directory import get_current_course
    from autograder.workflows.login_links import create_staff_link, create_student_links, revoke_link

    course = get_current_course()
    if (student_id and staff_name) or (revoke and not (student_id or staff_name)):
        raise GoodfitError("Give one of --student ID and --staff NAME.")
    if revoke:
        user, had_link = revoke_link(course, "staff" if staff_name else "student", staff_name or student_id or "")
        if not had_link:
            raise GoodfitError(f"{user.name} has no link.")
        print_message(f"{user.name} has no link now, and is signed out.")
    elif staff_name:
        print_message(create_staff_link(course, portal_url, staff_name))
    elif output_path is None:
        print(create_student_links(course, portal_url, student_id=student_id, renew=renew).content.decode(), end="")
    else:
        # The file is created first, and never replaces another, since a link cannot be shown a second time.
        with create_private_file(output_path) as output_file:
            table = create_student_links(course, portal_url, student_id=student_id, renew=renew)
            output_file.write(table.content)
        print_message(
            f"Wrote {table.link_count} new links to {output_path}. "
            "Each is a password: delete the file once they are sent."
        )
