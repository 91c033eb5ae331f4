"""The event types of each log format."""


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
