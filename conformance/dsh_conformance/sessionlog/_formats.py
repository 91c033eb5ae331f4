"""The event types of each log format, and the other names that the host uses."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ALWAYS = _names("""
    agent-preset/selected agent/inbox/spliced approval/asked approval/decided approval/policy
    assistant/message command/done command/run compaction/end compaction/prune compaction/start
    compaction/summary feedback/record goal/change hook/invoked hook/result llm/retry
    llm/retry-started model/selection permission/preset plan/mode request/context request/header
    sandbox/mode schedule/change session-log-deepseek/delivery-accepted session/end-seed
    session/title session/title-llm-request step/end step/start subagent/descriptor
    subagent/model-selection-policy team/member team/message/delivered team/message/queued
    team/task todo/write tool-workflow/agent-end tool-workflow/agent-start tool-workflow/run-end
    tool-workflow/run-start tool/call tool/result turn/end turn/start user/message
    web/deepseek-search-llm-request
""")
_ONLY_IN_0 = _names("""
    assistant/chunk tool/code-dispatch tool/code-dispatch-start
""")
_FROM_3 = _names("""
    assistant/attempt deliverables/presented feedback/message-delete feedback/message-put
    image/offload subagent/catalog system/message tool/ptc-dispatch tool/ptc-dispatch-start
    workspace/changes
""")
_FROM_4 = _names("""
    developer/message job/registered job/settled working-directory/change
""")

KNOWN_TYPES = {0: _ALWAYS | _ONLY_IN_0, 3: _ALWAYS | _FROM_3, 4: _ALWAYS | _FROM_3 | _FROM_4}
FORMATS = tuple(KNOWN_TYPES)
NEWEST_FORMAT = max(FORMATS)

RULES_OF = {0: "0.1.2-rc.1", 3: "0.1.5-rc.1", 4: "0.2.1-rc.2"}
"""The version of DSH by whose rules each format is judged."""

ANNOUNCED_TYPES = _names("""
    action-cards/decision agent/retry subagent-name/bound team/mode workspace-root/change
""")
"""What upstream's docs/persistence-changes adds to format 4 after 0.2.1-rc.2."""

HOST_TYPES = ANNOUNCED_TYPES.union(*KNOWN_TYPES.values())
HOST_NAMESPACES = frozenset(kind.partition("/")[0] for kind in HOST_TYPES)
HOST_SOURCES = _names("""
    action-cards agent-instructions agent-message compact compact-basic compact-checkpoint
    coordinator cordis-host-runner cua-activity cua-held-inputs cua-inputs-released
    dsh-compaction-basic dsh-llm/assembler dsh-session-title-llm goal hooks-claude-code hooks-codex
    im model model-selection plan-mode plugin plugin-reference ptc-mode repeat-tool-reminder retry
    runtime-context schedule session-reference skill-catalog skill-invocation subagent-report
    subagent-settled subagent-user-message system-prompt team-message team-task-change time-context
    tmux-context todo-reminder tool tool-cordis tool-goal tool-jobs tool-registry
    tools-code-mode tools-ptc user user-approval user-question-reply webhook working-directory
""")
"""The sources of the host's own messages, announced ones included."""

ROLES = {
    "system/message": "system",
    "developer/message": "developer",
    "user/message": "user",
    "assistant/message": "assistant",
    "tool/result": "tool",
}
"""The events that hold one message of the surface, which is what the model is shown."""

MESSAGE_LISTS = {"agent/inbox/spliced": "inserted", "session/title-llm-request": "messages"}
"""The events that hold a list of messages, and its field."""
