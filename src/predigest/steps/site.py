"""Keeps the static site current, once it is turned on."""

from predigest.steps.run import Run


def update_site(run: Run) -> None:
    """Rewrites only the pages whose content changed."""
    workspace = run.workspace
    if workspace.config.site.enabled and workspace.history.exists():
        from predigest.pages.site import build_site

        if written := build_site(workspace):
            run.summary.notices.append(
                f"Site: {workspace.relative(workspace.config.site.folder)} ({written} files written)"
            )
