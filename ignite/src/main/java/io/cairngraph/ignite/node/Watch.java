package io.cairngraph.ignite.node;

import io.cairngraph.ignite.NodeAddress;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells from a node's view of the cluster when only a new process will help. Ignite 3.1 never leaves two states by
 * itself:
 *
 * <ul>
 *   <li>It takes no process back that it has missed for some seconds, be it for a long pause or a broken link. That
 *       process runs on alone.
 *   <li>If a node goes just while the founders choose a leader, it stays a member, and requests wait for it for ever. The
 *       next leader removes it. No founder can tell whether it is the leader, so each starts again.
 * </ul>
 */
final class Watch {
    static final int LOOKS_ALONE = 5;

    /** Well past the time in which a member that is gone is removed. */
    static final int LOOKS_AT_ABSENTEE = 15;

    interface Members {
        Optional<Set<String>> ask() throws IOException, InterruptedException;
    }

    private final List<NodeAddress> founders;
    private final boolean isFounder;
    private int looksAlone;
    private int looksAtAbsentee;

    Watch(NodeAddress own, List<NodeAddress> founders) {
        this.founders = founders;
        this.isFounder = founders.contains(own);
    }

    /**
     * Takes one look, and gives the reason if the node must start again.
     *
     * @param inReach the names of the nodes that it has a link to, itself included; empty if it does not say
     * @param members those that the cluster counts on. Not asked without a quorum, for which the question would wait
     */
    Optional<String> look(Optional<Set<String>> inReach, Members members) throws IOException, InterruptedException {
        boolean alone = inReach.isPresent()
                && 2
                                * founders.stream()
                                        .map(NodeAddress::name)
                                        .filter(inReach.get()::contains)
                                        .count()
                        <= founders.size();
        boolean absentee = isFounder
                && !alone
                && inReach.isPresent()
                && !inReach.get().containsAll(members.ask().orElse(Set.of()));
        looksAlone = alone ? looksAlone + 1 : 0;
        looksAtAbsentee = absentee ? looksAtAbsentee + 1 : 0;
        if (looksAlone >= LOOKS_ALONE) {
            return Optional.of("has lost touch with most of the founders");
        }
        return looksAtAbsentee >= LOOKS_AT_ABSENTEE
                ? Optional.of("finds the cluster waiting for a node that is gone")
                : Optional.empty();
    }
}
