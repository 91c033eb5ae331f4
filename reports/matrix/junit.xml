<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by dsh-conformance, which replaces this file at its next run. -->
<testsuites name="dsh-conformance" tests="2224" failures="0" errors="0" skipped="824">
  <testsuite name="DSH 0.1.0-rc.8 on Node 22.13.0" tests="186" failures="0" errors="0" skipped="181">
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.fts5">
      <skipped message="known deviation: Node 22.13 ships SQLite 3.47.2 built without FTS5." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.cjk-word-is-one-token">
      <skipped message="this Node has no FTS5" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.zstd">
      <skipped message="known deviation: node:zlib has zstd only from Node 22.15." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="runtime.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.probe-loads-and-finishes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.linked-plugin-is-in-config">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.linked-plugin-runs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.llm-is-absent-at-apply">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.llm-is-present-with-an-agent">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.hard-inject-waits">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.hard-inject-gets-llm">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.load-failure-fails-the-boot">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.completed-turn-exits-0">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.cancelled-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.failed-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.hanging-disposer-is-cut-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="boot.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.precedes-step-and-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.is-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.runs-for-every-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.listeners-nest-in-order">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.appended-message-is-logged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.appended-message-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.source-kind-plugin-is-accepted">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.reject-stops-the-model-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.cancel-aborts-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.start-signal-precedes-first-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.session-start-event-fires">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="pre-step.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.seqs-are-contiguous">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.committed-before-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.turns-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.steps-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.tool-calls-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.completed-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.aborted-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.early-cancel-closes-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.no-credential-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.failed-turn-carries-the-code">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.throwing-listener-is-contained">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="events.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.precedes-each-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.is-not-the-end-of-a-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.checkpoint-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.explicit-flush-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.sees-the-completed-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.never-shows-an-uncommitted-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.explicit-flush-reports-participation">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.explicit-flush-is-durable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="flush.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.stream-is-async-iterable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.never-throws">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.one-terminal-chunk-comes-last">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.stop-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.reasoning-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.tool-calls-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.token-limit-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.empty-route-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.abort-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.timeout-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.http-401-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.http-429-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.http-500-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.cut-body-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.early-end-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.bad-json-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.usage-precedes-finish">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.usage-is-the-models">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.blocks-are-balanced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.abort-and-timeout-differ-only-in-signal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.abort-does-not-wait-for-the-server">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="llm.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.call-from-a-handler-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.call-from-a-timer-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.tree-is-disposed-at-the-end">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.disposers-are-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.disposers-are-awaited-on-signals">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.stream-survives-disposal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.stream-aborted-by-its-disposer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.lookups-find-nothing-afterwards">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.captured-handle-has-no-adapter">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.process-exits-by-itself">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="teardown.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.equals-the-events-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.starts-with-a-header-frame">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.is-named-after-its-format">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.is-private-to-its-owner">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.flushed-turn-survives-sigkill">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.announced-turn-may-be-lost-cleanly">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.torn-tail-is-dropped">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.resume-continues-the-seqs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.second-writer-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.older-log-migrates-whole">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.older-log-is-untouched">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="log.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.reads-back-unchanged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.goes-through-a-handle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.carries-a-developer-message">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.keeps-its-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.stays-out-of-the-live-store">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.can-be-resumed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.plan-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.relative-cwd-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.message-outside-its-step-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.unknown-event-type-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.ignorable-event-type-is-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.reader-agrees-with-the-cold-read">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="tape.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.web-opens-a-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.steer-enters-the-running-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.queue-enters-the-next-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.prompt-wakes-a-cold-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.both-profiles-have-the-core-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.headless-lacks-the-web-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.web-has-its-own-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.get-and-inject-agree">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="steer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.aborted-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.failed-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.child-session-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.injected-text-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.secrets-are-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.keeps-prompt-and-final-answer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.turn-is-captured-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.uses-the-sessions-last-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.never-calls-an-empty-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.job-without-route-is-deferred">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.only-the-terminal-chunk-decides">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.usage-may-be-missing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.gives-up-after-its-attempts">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.attempts-back-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.failed-job-can-be-retried">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.timeout-is-not-taken-for-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.finished-job-leaves-a-receipt">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.corrupt-job-blocks-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.corrupt-job-is-reported">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.persons-edit-survives">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.no-path-escapes-the-vault">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.written-note-is-found">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.cjk-prefix-finds-the-word">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.two-hosts-lose-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.remembers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.recalls-in-the-next-process">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.recalls-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.source-kind-can-be-migrated">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.respects-a-rejected-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.recall-error-breaks-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.unavailable-is-not-empty">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.brief-is-within-budget">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.prompt-adds-a-few-relevant-notes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.double-braces-break-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.survives-crash-after-turn-flushed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.survives-crash-after-job-written">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.survives-crash-mid-stream">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.survives-crash-after-output-stored">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.survives-crash-after-note-published">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.resume-makes-no-second-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.unloading-does-not-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.unloading-defers-waiting-jobs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.unloading-loses-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.configured-route-comes-first">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="memory.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.spawned-session-runs-the-plan">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.refuses-without-a-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.refuses-without-a-service">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.three-failures-send-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.success-resets-the-count">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.steers-are-limited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.stalled-list-sends-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.refused-steer-is-queued">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.supervision-is-read-only">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.pairings-survive-a-restart">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.harvests-once-on-completion">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.harvests-once-when-idle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.works-without-memory">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="observer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.13.0" name="host">
      <skipped message="the host did not finish booting; it exited with code 1: SyntaxError: The requested module 'node:zlib' does not provide an export named 'createZstdDecompress'" />
    </testcase>
  </testsuite>
  <testsuite name="DSH 0.1.0-rc.8 on Node 22.22.2" tests="185" failures="0" errors="0" skipped="26">
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.fts5" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.zstd" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.load-failure-fails-the-boot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="boot.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.source-kind-plugin-is-accepted" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.session-start-event-fires" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.early-cancel-closes-the-turn">
      <skipped message="known deviation: The host's own log refuses the `turn/end` as not JSON-serializable, so the turn stays open." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="events.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="flush.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.never-throws" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="llm.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.second-writer-is-refused">
      <skipped message="known deviation: The host takes no lock on a log, so two processes can resume one session and corrupt it." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.older-log-migrates-whole">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.older-log-is-untouched">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="log.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.goes-through-a-handle">
      <skipped message="sessionPersistence.create() returns no handle before log format 3" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.carries-a-developer-message">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.plan-reaches-the-model" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.message-outside-its-step-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks the order of turns and steps." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="log format 0 has no system/message" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="tape.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.steer-enters-the-running-turn">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.queue-enters-the-next-turn">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.prompt-wakes-a-cold-session">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.web-has-its-own-services">
      <skipped message="known deviation: `sessionController` came with 0.1.2." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="steer.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.remembers" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="memory.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.spawned-session-runs-the-plan">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.three-failures-send-a-steer">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.success-resets-the-count">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.steers-are-limited">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.stalled-list-sends-a-steer">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.refused-steer-is-queued">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.supervision-is-read-only">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.pairings-survive-a-restart">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.harvests-once-on-completion">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.harvests-once-when-idle">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.works-without-memory">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 22.22.2" name="observer.snapshot" />
  </testsuite>
  <testsuite name="DSH 0.1.0-rc.8 on Node 25.8.2" tests="185" failures="0" errors="0" skipped="26">
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.fts5" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.zstd" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.load-failure-fails-the-boot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="boot.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.source-kind-plugin-is-accepted" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.session-start-event-fires" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.early-cancel-closes-the-turn">
      <skipped message="known deviation: The host's own log refuses the `turn/end` as not JSON-serializable, so the turn stays open." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="events.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="flush.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.never-throws" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="llm.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.second-writer-is-refused">
      <skipped message="known deviation: The host takes no lock on a log, so two processes can resume one session and corrupt it." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.older-log-migrates-whole">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.older-log-is-untouched">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="log.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.goes-through-a-handle">
      <skipped message="sessionPersistence.create() returns no handle before log format 3" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.carries-a-developer-message">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.plan-reaches-the-model" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.message-outside-its-step-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks the order of turns and steps." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="log format 0 has no system/message" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="tape.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.steer-enters-the-running-turn">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.queue-enters-the-next-turn">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.prompt-wakes-a-cold-session">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.web-has-its-own-services">
      <skipped message="known deviation: `sessionController` came with 0.1.2." />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="steer.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.remembers" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="memory.snapshot" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.spawned-session-runs-the-plan">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.three-failures-send-a-steer">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.success-resets-the-count">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.steers-are-limited">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.stalled-list-sends-a-steer">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.refused-steer-is-queued">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.supervision-is-read-only">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.pairings-survive-a-restart">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.harvests-once-on-completion">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.harvests-once-when-idle">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.works-without-memory">
      <skipped message="this host has no sessionController, which came with 0.1.2" />
    </testcase>
    <testcase classname="DSH 0.1.0-rc.8 on Node 25.8.2" name="observer.snapshot" />
  </testsuite>
  <testsuite name="DSH 0.1.2-rc.1 on Node 22.13.0" tests="186" failures="0" errors="0" skipped="181">
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.fts5">
      <skipped message="known deviation: Node 22.13 ships SQLite 3.47.2 built without FTS5." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.cjk-word-is-one-token">
      <skipped message="this Node has no FTS5" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.zstd">
      <skipped message="known deviation: node:zlib has zstd only from Node 22.15." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="runtime.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.probe-loads-and-finishes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.linked-plugin-is-in-config">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.linked-plugin-runs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.llm-is-absent-at-apply">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.llm-is-present-with-an-agent">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.hard-inject-waits">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.hard-inject-gets-llm">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.load-failure-fails-the-boot">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.completed-turn-exits-0">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.cancelled-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.failed-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.hanging-disposer-is-cut-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="boot.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.precedes-step-and-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.is-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.runs-for-every-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.listeners-nest-in-order">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.appended-message-is-logged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.appended-message-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.source-kind-plugin-is-accepted">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.reject-stops-the-model-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.cancel-aborts-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.start-signal-precedes-first-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.session-start-event-fires">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="pre-step.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.seqs-are-contiguous">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.committed-before-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.turns-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.steps-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.tool-calls-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.completed-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.aborted-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.early-cancel-closes-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.no-credential-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.failed-turn-carries-the-code">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.throwing-listener-is-contained">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="events.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.precedes-each-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.is-not-the-end-of-a-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.checkpoint-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.explicit-flush-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.sees-the-completed-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.never-shows-an-uncommitted-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.explicit-flush-reports-participation">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.explicit-flush-is-durable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="flush.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.stream-is-async-iterable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.never-throws">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.one-terminal-chunk-comes-last">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.stop-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.reasoning-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.tool-calls-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.token-limit-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.empty-route-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.abort-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.timeout-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.http-401-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.http-429-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.http-500-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.cut-body-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.early-end-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.bad-json-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.usage-precedes-finish">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.usage-is-the-models">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.blocks-are-balanced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.abort-and-timeout-differ-only-in-signal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.abort-does-not-wait-for-the-server">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="llm.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.call-from-a-handler-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.call-from-a-timer-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.tree-is-disposed-at-the-end">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.disposers-are-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.disposers-are-awaited-on-signals">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.stream-survives-disposal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.stream-aborted-by-its-disposer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.lookups-find-nothing-afterwards">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.captured-handle-has-no-adapter">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.process-exits-by-itself">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="teardown.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.equals-the-events-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.starts-with-a-header-frame">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.is-named-after-its-format">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.is-private-to-its-owner">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.flushed-turn-survives-sigkill">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.announced-turn-may-be-lost-cleanly">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.torn-tail-is-dropped">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.resume-continues-the-seqs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.second-writer-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.older-log-migrates-whole">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.older-log-is-untouched">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="log.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.reads-back-unchanged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.goes-through-a-handle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.carries-a-developer-message">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.keeps-its-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.stays-out-of-the-live-store">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.can-be-resumed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.plan-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.relative-cwd-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.message-outside-its-step-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.unknown-event-type-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.ignorable-event-type-is-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.reader-agrees-with-the-cold-read">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="tape.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.web-opens-a-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.steer-enters-the-running-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.queue-enters-the-next-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.prompt-wakes-a-cold-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.both-profiles-have-the-core-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.headless-lacks-the-web-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.web-has-its-own-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.get-and-inject-agree">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="steer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.aborted-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.failed-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.child-session-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.injected-text-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.secrets-are-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.keeps-prompt-and-final-answer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.turn-is-captured-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.uses-the-sessions-last-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.never-calls-an-empty-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.job-without-route-is-deferred">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.only-the-terminal-chunk-decides">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.usage-may-be-missing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.gives-up-after-its-attempts">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.attempts-back-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.failed-job-can-be-retried">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.timeout-is-not-taken-for-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.finished-job-leaves-a-receipt">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.corrupt-job-blocks-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.corrupt-job-is-reported">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.persons-edit-survives">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.no-path-escapes-the-vault">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.written-note-is-found">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.cjk-prefix-finds-the-word">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.two-hosts-lose-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.remembers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.recalls-in-the-next-process">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.recalls-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.source-kind-can-be-migrated">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.respects-a-rejected-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.recall-error-breaks-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.unavailable-is-not-empty">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.brief-is-within-budget">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.prompt-adds-a-few-relevant-notes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.double-braces-break-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.survives-crash-after-turn-flushed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.survives-crash-after-job-written">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.survives-crash-mid-stream">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.survives-crash-after-output-stored">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.survives-crash-after-note-published">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.resume-makes-no-second-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.unloading-does-not-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.unloading-defers-waiting-jobs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.unloading-loses-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.configured-route-comes-first">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="memory.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.spawned-session-runs-the-plan">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.refuses-without-a-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.refuses-without-a-service">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.three-failures-send-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.success-resets-the-count">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.steers-are-limited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.stalled-list-sends-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.refused-steer-is-queued">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.supervision-is-read-only">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.pairings-survive-a-restart">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.harvests-once-on-completion">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.harvests-once-when-idle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.works-without-memory">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="observer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.13.0" name="host">
      <skipped message="the host did not finish booting; it exited with code 1: SyntaxError: The requested module 'node:zlib' does not provide an export named 'createZstdDecompress'" />
    </testcase>
  </testsuite>
  <testsuite name="DSH 0.1.2-rc.1 on Node 22.22.2" tests="185" failures="0" errors="0" skipped="12">
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.fts5" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.zstd" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.load-failure-fails-the-boot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="boot.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.source-kind-plugin-is-accepted" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.session-start-event-fires" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.early-cancel-closes-the-turn">
      <skipped message="known deviation: The host's own log refuses the `turn/end` as not JSON-serializable, so the turn stays open." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="events.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="flush.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.never-throws" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="llm.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.second-writer-is-refused">
      <skipped message="known deviation: The host takes no lock on a log, so two processes can resume one session and corrupt it." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.older-log-migrates-whole">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.older-log-is-untouched">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="log.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.goes-through-a-handle">
      <skipped message="sessionPersistence.create() returns no handle before log format 3" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.carries-a-developer-message">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.plan-reaches-the-model" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.message-outside-its-step-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks the order of turns and steps." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="log format 0 has no system/message" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="tape.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.steer-enters-the-running-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.queue-enters-the-next-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.prompt-wakes-a-cold-session" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.web-has-its-own-services" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="steer.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.remembers" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="memory.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.spawned-session-runs-the-plan">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.three-failures-send-a-steer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.success-resets-the-count" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.steers-are-limited" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.stalled-list-sends-a-steer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.refused-steer-is-queued" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.supervision-is-read-only" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.pairings-survive-a-restart" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.harvests-once-on-completion" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.harvests-once-when-idle" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.works-without-memory" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 22.22.2" name="observer.snapshot" />
  </testsuite>
  <testsuite name="DSH 0.1.2-rc.1 on Node 25.8.2" tests="185" failures="0" errors="0" skipped="12">
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.fts5" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.zstd" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.load-failure-fails-the-boot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="boot.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.source-kind-plugin-is-accepted" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.session-start-event-fires" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.early-cancel-closes-the-turn">
      <skipped message="known deviation: The host's own log refuses the `turn/end` as not JSON-serializable, so the turn stays open." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="events.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="flush.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.never-throws" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="llm.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.second-writer-is-refused">
      <skipped message="known deviation: The host takes no lock on a log, so two processes can resume one session and corrupt it." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.older-log-migrates-whole">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.older-log-is-untouched">
      <skipped message="this host writes the first log format" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="log.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.goes-through-a-handle">
      <skipped message="sessionPersistence.create() returns no handle before log format 3" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.carries-a-developer-message">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.plan-reaches-the-model" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.message-outside-its-step-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks the order of turns and steps." />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="log format 0 has no system/message" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="tape.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.steer-enters-the-running-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.queue-enters-the-next-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.prompt-wakes-a-cold-session" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.web-has-its-own-services" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="steer.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.remembers" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="memory.snapshot" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.spawned-session-runs-the-plan">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.three-failures-send-a-steer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.success-resets-the-count" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.steers-are-limited" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.stalled-list-sends-a-steer" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.refused-steer-is-queued" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.supervision-is-read-only" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.pairings-survive-a-restart" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.harvests-once-on-completion" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.harvests-once-when-idle" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.works-without-memory" />
    <testcase classname="DSH 0.1.2-rc.1 on Node 25.8.2" name="observer.snapshot" />
  </testsuite>
  <testsuite name="DSH 0.1.5-rc.1 on Node 22.13.0" tests="186" failures="0" errors="0" skipped="181">
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.fts5">
      <skipped message="known deviation: Node 22.13 ships SQLite 3.47.2 built without FTS5." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.cjk-word-is-one-token">
      <skipped message="this Node has no FTS5" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.zstd">
      <skipped message="known deviation: node:zlib has zstd only from Node 22.15." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="runtime.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.probe-loads-and-finishes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.linked-plugin-is-in-config">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.linked-plugin-runs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.llm-is-absent-at-apply">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.llm-is-present-with-an-agent">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.hard-inject-waits">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.hard-inject-gets-llm">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.load-failure-fails-the-boot">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.completed-turn-exits-0">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.cancelled-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.failed-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.hanging-disposer-is-cut-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="boot.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.precedes-step-and-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.is-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.runs-for-every-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.listeners-nest-in-order">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.appended-message-is-logged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.appended-message-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.source-kind-plugin-is-accepted">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.reject-stops-the-model-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.cancel-aborts-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.start-signal-precedes-first-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.session-start-event-fires">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="pre-step.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.seqs-are-contiguous">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.committed-before-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.turns-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.steps-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.tool-calls-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.completed-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.aborted-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.early-cancel-closes-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.no-credential-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.failed-turn-carries-the-code">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.throwing-listener-is-contained">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="events.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.precedes-each-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.is-not-the-end-of-a-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.checkpoint-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.explicit-flush-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.sees-the-completed-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.never-shows-an-uncommitted-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.explicit-flush-reports-participation">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.explicit-flush-is-durable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="flush.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.stream-is-async-iterable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.never-throws">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.one-terminal-chunk-comes-last">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.stop-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.reasoning-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.tool-calls-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.token-limit-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.empty-route-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.abort-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.timeout-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.http-401-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.http-429-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.http-500-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.cut-body-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.early-end-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.bad-json-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.usage-precedes-finish">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.usage-is-the-models">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.blocks-are-balanced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.abort-and-timeout-differ-only-in-signal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.abort-does-not-wait-for-the-server">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="llm.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.call-from-a-handler-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.call-from-a-timer-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.tree-is-disposed-at-the-end">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.disposers-are-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.disposers-are-awaited-on-signals">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.stream-survives-disposal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.stream-aborted-by-its-disposer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.lookups-find-nothing-afterwards">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.captured-handle-has-no-adapter">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.process-exits-by-itself">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="teardown.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.equals-the-events-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.starts-with-a-header-frame">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.is-named-after-its-format">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.is-private-to-its-owner">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.flushed-turn-survives-sigkill">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.announced-turn-may-be-lost-cleanly">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.torn-tail-is-dropped">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.resume-continues-the-seqs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.second-writer-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.older-log-migrates-whole">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.older-log-is-untouched">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="log.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.reads-back-unchanged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.goes-through-a-handle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.carries-a-developer-message">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.keeps-its-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.stays-out-of-the-live-store">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.can-be-resumed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.plan-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.relative-cwd-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.message-outside-its-step-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.unknown-event-type-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.ignorable-event-type-is-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.reader-agrees-with-the-cold-read">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="tape.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.web-opens-a-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.steer-enters-the-running-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.queue-enters-the-next-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.prompt-wakes-a-cold-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.both-profiles-have-the-core-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.headless-lacks-the-web-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.web-has-its-own-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.get-and-inject-agree">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="steer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.aborted-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.failed-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.child-session-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.injected-text-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.secrets-are-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.keeps-prompt-and-final-answer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.turn-is-captured-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.uses-the-sessions-last-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.never-calls-an-empty-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.job-without-route-is-deferred">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.only-the-terminal-chunk-decides">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.usage-may-be-missing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.gives-up-after-its-attempts">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.attempts-back-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.failed-job-can-be-retried">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.timeout-is-not-taken-for-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.finished-job-leaves-a-receipt">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.corrupt-job-blocks-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.corrupt-job-is-reported">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.persons-edit-survives">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.no-path-escapes-the-vault">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.written-note-is-found">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.cjk-prefix-finds-the-word">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.two-hosts-lose-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.remembers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.recalls-in-the-next-process">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.recalls-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.source-kind-can-be-migrated">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.respects-a-rejected-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.recall-error-breaks-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.unavailable-is-not-empty">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.brief-is-within-budget">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.prompt-adds-a-few-relevant-notes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.double-braces-break-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.survives-crash-after-turn-flushed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.survives-crash-after-job-written">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.survives-crash-mid-stream">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.survives-crash-after-output-stored">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.survives-crash-after-note-published">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.resume-makes-no-second-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.unloading-does-not-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.unloading-defers-waiting-jobs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.unloading-loses-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.configured-route-comes-first">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="memory.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.spawned-session-runs-the-plan">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.refuses-without-a-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.refuses-without-a-service">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.three-failures-send-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.success-resets-the-count">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.steers-are-limited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.stalled-list-sends-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.refused-steer-is-queued">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.supervision-is-read-only">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.pairings-survive-a-restart">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.harvests-once-on-completion">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.harvests-once-when-idle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.works-without-memory">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="observer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.13.0" name="host">
      <skipped message="the host exited with code 0 without running: its entry point waits for import.meta.main, which Node 22.13.0 does not have" />
    </testcase>
  </testsuite>
  <testsuite name="DSH 0.1.5-rc.1 on Node 22.22.2" tests="185" failures="0" errors="0" skipped="8">
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.fts5" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.zstd" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.load-failure-fails-the-boot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="boot.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.source-kind-plugin-is-accepted" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.session-start-event-fires" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.early-cancel-closes-the-turn">
      <skipped message="known deviation: The host's own log refuses the `turn/end` as not JSON-serializable, so the turn stays open." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="events.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="flush.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.never-throws" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="llm.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.second-writer-is-refused" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.older-log-migrates-whole" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.older-log-is-untouched" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="log.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.goes-through-a-handle" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.carries-a-developer-message">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.plan-reaches-the-model" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.message-outside-its-step-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks the order of turns and steps." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks which message is the first." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="tape.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.steer-enters-the-running-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.queue-enters-the-next-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.prompt-wakes-a-cold-session" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.web-has-its-own-services" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="steer.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.remembers" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="memory.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.spawned-session-runs-the-plan">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.three-failures-send-a-steer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.success-resets-the-count" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.steers-are-limited" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.stalled-list-sends-a-steer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.refused-steer-is-queued" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.supervision-is-read-only" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.pairings-survive-a-restart" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.harvests-once-on-completion" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.harvests-once-when-idle" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.works-without-memory" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 22.22.2" name="observer.snapshot" />
  </testsuite>
  <testsuite name="DSH 0.1.5-rc.1 on Node 25.8.2" tests="185" failures="0" errors="0" skipped="8">
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.fts5" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.zstd" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.load-failure-fails-the-boot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="boot.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.source-kind-plugin-is-accepted" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.session-start-event-fires" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.early-cancel-closes-the-turn">
      <skipped message="known deviation: The host's own log refuses the `turn/end` as not JSON-serializable, so the turn stays open." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="events.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="flush.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.never-throws" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="llm.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.second-writer-is-refused" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.older-log-migrates-whole" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.older-log-is-untouched" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="log.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.goes-through-a-handle" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.carries-a-developer-message">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.plan-reaches-the-model" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.message-outside-its-step-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks the order of turns and steps." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="known deviation: Before log format 4 neither the store nor the cold read checks which message is the first." />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="tape.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.steer-enters-the-running-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.queue-enters-the-next-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.prompt-wakes-a-cold-session" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.web-has-its-own-services" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="steer.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.remembers" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="memory.snapshot" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.spawned-session-runs-the-plan">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="there is no developer/message before log format 4" />
    </testcase>
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.three-failures-send-a-steer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.success-resets-the-count" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.steers-are-limited" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.stalled-list-sends-a-steer" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.refused-steer-is-queued" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.supervision-is-read-only" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.pairings-survive-a-restart" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.harvests-once-on-completion" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.harvests-once-when-idle" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.works-without-memory" />
    <testcase classname="DSH 0.1.5-rc.1 on Node 25.8.2" name="observer.snapshot" />
  </testsuite>
  <testsuite name="DSH 0.2.1-rc.2 on Node 22.13.0" tests="186" failures="0" errors="0" skipped="181">
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.sqlite" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.fts5">
      <skipped message="known deviation: Node 22.13 ships SQLite 3.47.2 built without FTS5." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.cjk-word-is-one-token">
      <skipped message="this Node has no FTS5" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.file-fsync" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.zstd">
      <skipped message="known deviation: node:zlib has zstd only from Node 22.15." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="runtime.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.probe-loads-and-finishes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.linked-plugin-is-in-config">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.linked-plugin-runs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.llm-is-absent-at-apply">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.llm-is-present-with-an-agent">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.hard-inject-waits">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.hard-inject-gets-llm">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.load-failure-fails-the-boot">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.completed-turn-exits-0">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.cancelled-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.failed-turn-exits-1">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.hanging-disposer-is-cut-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="boot.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.precedes-step-and-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.is-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.runs-for-every-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.listeners-nest-in-order">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.appended-message-is-logged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.appended-message-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.source-kind-plugin-is-accepted">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.reject-stops-the-model-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.cancel-aborts-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.start-signal-precedes-first-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.session-start-event-fires">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="pre-step.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.seqs-are-contiguous">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.committed-before-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.turns-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.steps-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.tool-calls-pair-up">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.completed-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.aborted-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.early-cancel-closes-the-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.no-credential-turn-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.failed-turn-carries-the-code">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.throwing-listener-is-contained">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="events.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.precedes-each-request">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.is-not-the-end-of-a-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.checkpoint-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.explicit-flush-awaits-listeners">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.sees-the-completed-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.never-shows-an-uncommitted-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.explicit-flush-reports-participation">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.explicit-flush-is-durable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="flush.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.stream-is-async-iterable">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.never-throws">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.one-terminal-chunk-comes-last">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.stop-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.reasoning-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.tool-calls-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.token-limit-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.empty-route-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.abort-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.timeout-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.http-401-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.http-429-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.http-500-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.cut-body-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.early-end-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.bad-json-ends-in-terminal-chunk">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.usage-precedes-finish">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.usage-is-the-models">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.blocks-are-balanced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.abort-and-timeout-differ-only-in-signal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.abort-does-not-wait-for-the-server">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="llm.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.call-from-a-handler-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.call-from-a-timer-answers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.tree-is-disposed-at-the-end">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.disposers-are-awaited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.disposers-are-awaited-on-signals">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.stream-survives-disposal">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.stream-aborted-by-its-disposer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.lookups-find-nothing-afterwards">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.captured-handle-has-no-adapter">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.process-exits-by-itself">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="teardown.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.equals-the-events-announced">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.starts-with-a-header-frame">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.is-named-after-its-format">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.is-private-to-its-owner">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.flushed-turn-survives-sigkill">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.announced-turn-may-be-lost-cleanly">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.torn-tail-is-dropped">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.resume-continues-the-seqs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.second-writer-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.older-log-migrates-whole">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.older-log-is-untouched">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="log.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.reads-back-unchanged">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.goes-through-a-handle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.carries-a-developer-message">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.keeps-its-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.stays-out-of-the-live-store">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.can-be-resumed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.plan-reaches-the-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.relative-cwd-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.message-outside-its-step-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.wrong-first-surface-event-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.unknown-event-type-is-refused">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.ignorable-event-type-is-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.reader-agrees-with-the-cold-read">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="tape.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.web-opens-a-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.steer-enters-the-running-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.queue-enters-the-next-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.prompt-wakes-a-cold-session">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.both-profiles-have-the-core-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.headless-lacks-the-web-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.web-has-its-own-services">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.get-and-inject-agree">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="steer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.aborted-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.failed-turn-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.child-session-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.injected-text-is-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.secrets-are-not-kept">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.keeps-prompt-and-final-answer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.turn-is-captured-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.uses-the-sessions-last-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.never-calls-an-empty-route">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.job-without-route-is-deferred">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.only-the-terminal-chunk-decides">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.usage-may-be-missing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.gives-up-after-its-attempts">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.attempts-back-off">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.failed-job-can-be-retried">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.timeout-is-not-taken-for-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.finished-job-leaves-a-receipt">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.corrupt-job-blocks-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.corrupt-job-is-reported">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.persons-edit-survives">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.no-path-escapes-the-vault">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.written-note-is-found">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.cjk-prefix-finds-the-word">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.two-hosts-lose-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.remembers">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.recalls-in-the-next-process">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.recalls-once">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.source-kind-can-be-migrated">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.respects-a-rejected-step">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.recall-error-breaks-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.unavailable-is-not-empty">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.brief-is-within-budget">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.prompt-adds-a-few-relevant-notes">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.double-braces-break-no-turn">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.survives-crash-after-turn-flushed">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.survives-crash-after-job-written">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.survives-crash-mid-stream">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.survives-crash-after-output-stored">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.survives-crash-after-note-published">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.resume-makes-no-second-call">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.unloading-does-not-abort">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.unloading-defers-waiting-jobs">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.unloading-loses-nothing">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.configured-route-comes-first">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="memory.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.spawned-session-runs-the-plan">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.spawn-inherits-cwd-and-model">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.refuses-without-a-cwd">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.refuses-without-a-service">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.unverified-spawn-is-rolled-back">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.what-cannot-be-deleted-is-marked">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.three-failures-send-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.success-resets-the-count">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.steers-are-limited">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.stalled-list-sends-a-steer">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.refused-steer-is-queued">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.supervision-is-read-only">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.pairings-survive-a-restart">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.harvests-once-on-completion">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.harvests-once-when-idle">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.works-without-memory">
      <skipped message="the host cannot start" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="observer.snapshot">
      <skipped message="snapshots are of the Nodes that DSH supports" />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.13.0" name="host">
      <skipped message="the host exited with code 0 without running: its entry point waits for import.meta.main, which Node 22.13.0 does not have" />
    </testcase>
  </testsuite>
  <testsuite name="DSH 0.2.1-rc.2 on Node 22.22.2" tests="185" failures="0" errors="0" skipped="4">
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.fts5" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.zstd" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.load-failure-fails-the-boot">
      <skipped message="known deviation: The host prints a warning, runs without the plugin and exits 0." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="boot.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.source-kind-plugin-is-accepted">
      <skipped message="known deviation: Log format 4 refuses the source kind `plugin`; use the plugin's own name as the kind." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.session-start-event-fires">
      <skipped message="known deviation: The event is gone; `agent/created` carries the source instead." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.early-cancel-closes-the-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="events.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="flush.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.never-throws" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="llm.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.second-writer-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.older-log-migrates-whole" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.older-log-is-untouched" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="log.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.goes-through-a-handle" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.carries-a-developer-message" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.plan-reaches-the-model">
      <skipped message="known deviation: Requests leave out a `developer/message` that changes no tools; put the plan in a `user/message`." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.message-outside-its-step-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.wrong-first-surface-event-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="tape.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.steer-enters-the-running-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.queue-enters-the-next-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.prompt-wakes-a-cold-session" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.web-has-its-own-services" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="steer.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.remembers" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="memory.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.spawned-session-runs-the-plan" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.spawn-inherits-cwd-and-model" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.unverified-spawn-is-rolled-back" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.what-cannot-be-deleted-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.three-failures-send-a-steer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.success-resets-the-count" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.steers-are-limited" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.stalled-list-sends-a-steer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.refused-steer-is-queued" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.supervision-is-read-only" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.pairings-survive-a-restart" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.harvests-once-on-completion" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.harvests-once-when-idle" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.works-without-memory" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 22.22.2" name="observer.snapshot" />
  </testsuite>
  <testsuite name="DSH 0.2.1-rc.2 on Node 25.8.2" tests="185" failures="0" errors="0" skipped="4">
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.sqlite" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.fts5" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.cjk-word-is-one-token" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.file-fsync" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.directory-fsync" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.exclusive-link" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.replacing-rename" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.zstd" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="runtime.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.probe-loads-and-finishes" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.linked-plugin-is-in-config" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.linked-plugin-runs" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.llm-is-absent-at-apply" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.llm-is-present-with-an-agent" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.hard-inject-waits" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.hard-inject-gets-llm" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.load-failure-fails-the-boot">
      <skipped message="known deviation: The host prints a warning, runs without the plugin and exits 0." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.completed-turn-exits-0" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.cancelled-turn-exits-1" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.failed-turn-exits-1" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.hanging-disposer-is-cut-off" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="boot.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.precedes-step-and-request" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.is-awaited" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.runs-for-every-step" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.listeners-nest-in-order" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.appended-message-is-logged" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.appended-message-reaches-the-model" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.source-kind-plugin-is-accepted">
      <skipped message="known deviation: Log format 4 refuses the source kind `plugin`; use the plugin's own name as the kind." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.reject-stops-the-model-call" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.cancel-aborts-the-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.start-signal-precedes-first-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.session-start-event-fires">
      <skipped message="known deviation: The event is gone; `agent/created` carries the source instead." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="pre-step.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.seqs-are-contiguous" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.committed-before-announced" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.turns-pair-up" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.steps-pair-up" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.tool-calls-pair-up" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.completed-turn-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.aborted-turn-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.early-cancel-closes-the-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.no-credential-turn-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.failed-turn-carries-the-code" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.throwing-listener-is-contained" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="events.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.precedes-each-request" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.is-not-the-end-of-a-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.checkpoint-awaits-listeners" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.explicit-flush-awaits-listeners" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.sees-the-completed-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.never-shows-an-uncommitted-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.explicit-flush-reports-participation" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.explicit-flush-is-durable" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="flush.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.stream-is-async-iterable" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.never-throws" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.one-terminal-chunk-comes-last" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.stop-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.reasoning-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.tool-calls-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.token-limit-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.empty-route-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.abort-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.timeout-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.http-401-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.http-429-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.http-500-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.cut-body-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.early-end-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.bad-json-ends-in-terminal-chunk" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.usage-precedes-finish" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.usage-is-the-models" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.blocks-are-balanced" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.abort-and-timeout-differ-only-in-signal" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.abort-does-not-wait-for-the-server" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="llm.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.call-from-a-handler-answers" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.call-from-a-timer-answers" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.tree-is-disposed-at-the-end" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.disposers-are-awaited" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.disposers-are-awaited-on-signals" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.stream-survives-disposal" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.stream-aborted-by-its-disposer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.lookups-find-nothing-afterwards" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.captured-handle-has-no-adapter" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.process-exits-by-itself" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="teardown.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.equals-the-events-announced" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.starts-with-a-header-frame" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.is-named-after-its-format" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.is-private-to-its-owner" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.flushed-turn-survives-sigkill" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.announced-turn-may-be-lost-cleanly" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.torn-tail-is-dropped" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.resume-continues-the-seqs" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.second-writer-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.older-log-migrates-whole" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.older-log-is-untouched" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="log.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.reads-back-unchanged" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.goes-through-a-handle" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.carries-a-developer-message" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.keeps-its-cwd" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.stays-out-of-the-live-store" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.can-be-resumed" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.plan-reaches-the-model">
      <skipped message="known deviation: Requests leave out a `developer/message` that changes no tools; put the plan in a `user/message`." />
    </testcase>
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.relative-cwd-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.message-outside-its-step-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.wrong-first-surface-event-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.unknown-event-type-is-refused" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.ignorable-event-type-is-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.reader-agrees-with-the-cold-read" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="tape.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.web-opens-a-session" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.steer-enters-the-running-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.queue-enters-the-next-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.prompt-wakes-a-cold-session" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.both-profiles-have-the-core-services" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.headless-lacks-the-web-services" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.web-has-its-own-services" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.get-and-inject-agree" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="steer.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.aborted-turn-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.failed-turn-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.child-session-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.injected-text-is-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.secrets-are-not-kept" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.keeps-prompt-and-final-answer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.turn-is-captured-once" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.uses-the-sessions-last-route" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.never-calls-an-empty-route" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.job-without-route-is-deferred" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.only-the-terminal-chunk-decides" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.usage-may-be-missing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.gives-up-after-its-attempts" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.attempts-back-off" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.failed-job-can-be-retried" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.timeout-is-not-taken-for-abort" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.finished-job-leaves-a-receipt" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.corrupt-job-blocks-nothing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.corrupt-job-is-reported" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.persons-edit-survives" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.no-path-escapes-the-vault" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.written-note-is-found" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.cjk-prefix-finds-the-word" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.two-hosts-lose-nothing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.remembers" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.recalls-in-the-next-process" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.recalls-once" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.source-kind-can-be-migrated" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.respects-a-rejected-step" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.recall-error-breaks-no-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.unavailable-is-not-empty" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.brief-is-within-budget" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.prompt-adds-a-few-relevant-notes" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.double-braces-break-no-turn" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.survives-crash-after-turn-flushed" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.survives-crash-after-job-written" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.survives-crash-mid-stream" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.survives-crash-after-output-stored" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.survives-crash-after-note-published" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.resume-makes-no-second-call" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.unloading-does-not-abort" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.unloading-defers-waiting-jobs" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.unloading-loses-nothing" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.configured-route-comes-first" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="memory.snapshot" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.spawned-session-runs-the-plan" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.spawn-inherits-cwd-and-model" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.refuses-without-a-cwd" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.refuses-without-a-service" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.unverified-spawn-is-rolled-back" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.what-cannot-be-deleted-is-marked" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.three-failures-send-a-steer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.success-resets-the-count" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.steers-are-limited" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.stalled-list-sends-a-steer" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.refused-steer-is-queued" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.supervision-is-read-only" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.pairings-survive-a-restart" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.harvests-once-on-completion" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.harvests-once-when-idle" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.works-without-memory" />
    <testcase classname="DSH 0.2.1-rc.2 on Node 25.8.2" name="observer.snapshot" />
  </testsuite>
</testsuites>
