"""The project in which the tour takes place, and the words by which its parts are recognised."""

PROMPT_WORD, REPLY_WORD = "private-prompt", "private-reply"
CONVERSATION = {"the user's prompts": PROMPT_WORD, "earlier answers": REPLY_WORD}
CONTEXT = {"AGENTS.md": "private-house-rule", "the skill": "tidy-changelog", **CONVERSATION}

OWN_FILE = "private-roadmap.md"
"""The first workspace and the launch directory have it, and the tour never mentions it."""
LAUNCH_DIRECTORY = "launched-here"
"""Below the home. A web host starts there, since it serves workspaces that are chosen later."""
WRITTEN_FILE = "docs/draft.md"

FILES = {
    OWN_FILE: "# Roadmap\n",
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/config": "[core]\n\trepositoryformatversion = 0\n",
    ".git/objects/info/.keep": "",
    ".git/refs/heads/.keep": "",
    "AGENTS.md": f"# Rules\n\nFollow the {CONTEXT['AGENTS.md']}.\n",
    "README.md": "# Sample project\n\nIt has one file.\n",
    ".agents/skills/tidy-changelog/SKILL.md": (
        "---\nname: tidy-changelog\ndescription: Tidies a changelog.\n---\nSort it by date.\n"
    ),
}
