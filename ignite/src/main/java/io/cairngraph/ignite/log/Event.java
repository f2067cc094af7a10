package io.cairngraph.ignite.log;

import java.util.List;

/** What an entry of the log does, apart from naming the leases that are held after it. */
public sealed interface Event {
    /** Takes the next commit numbers, one each. With no commits, the entry is only about leases. */
    record Commits(List<LoggedCommit> commits) implements Event {}

    /** A newer tree takes over some of the commits before this entry. */
    record Checkpointed(Checkpoint checkpoint) implements Event {}

    /** One commit that is a whole new tree. */
    record Ingested(Checkpoint checkpoint) implements Event {}

    /** From here on, no entry may refer to a page that was written before this one and is not in use yet. */
    record Swept() implements Event {}

    Event NONE = new Commits(List.of());
}
