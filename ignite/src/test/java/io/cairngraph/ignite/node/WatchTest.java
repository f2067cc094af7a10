package io.cairngraph.ignite.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.ignite.NodeAddress;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WatchTest {
    private static final List<NodeAddress> FOUNDERS = NodeAddress.parseAll("a:1,b:1,c:1");
    private static final Set<String> ALL = Set.of("a_1", "b_1", "c_1");
    private static final Set<String> TWO = Set.of("a_1", "b_1");
    private static final int LONG = 100;

    private final Watch founder = new Watch(FOUNDERS.get(0), FOUNDERS);

    /** The first reason that so many looks give. */
    private static Optional<String> looks(Watch watch, int count, Set<String> inReach, Set<String> members)
            throws Exception {
        Optional<String> reason = Optional.empty();
        for (int look = 0; look < count && reason.isEmpty(); look++) {
            reason = watch.look(Optional.ofNullable(inReach), () -> Optional.ofNullable(members));
        }
        return reason;
    }

    @Test
    void aNodeRunsOnWithAMajorityOrWhileItDoesNotAnswer() throws Exception {
        assertThat(looks(founder, LONG, ALL, ALL)).isEmpty();
        assertThat(looks(founder, LONG, TWO, TWO)).isEmpty();
        assertThat(looks(founder, LONG, ALL, TWO)).isEmpty();
        assertThat(looks(founder, LONG, TWO, null)).isEmpty();
        assertThat(looks(founder, LONG, null, null)).isEmpty();
    }

    @Test
    void aNodeThatStaysWithoutAMajorityOfTheFoundersStartsAgain() throws Exception {
        Set<String> withLatecomers = Set.of("a_1", "d_1", "e_1");
        assertThat(looks(founder, Watch.LOOKS_ALONE - 1, withLatecomers, null)).isEmpty();
        assertThat(looks(founder, 1, ALL, ALL)).isEmpty();
        assertThat(looks(founder, Watch.LOOKS_ALONE - 1, withLatecomers, null)).isEmpty();

        assertThat(looks(founder, 1, withLatecomers, null)).get().asString().contains("lost touch");
    }

    @Test
    void onlyFoundersStartAgainWhenAMemberThatIsGoneIsNotRemoved() throws Exception {
        assertThat(looks(founder, Watch.LOOKS_AT_ABSENTEE - 1, TWO, ALL)).isEmpty();
        assertThat(looks(founder, 1, TWO, TWO)).isEmpty();
        assertThat(looks(founder, Watch.LOOKS_AT_ABSENTEE - 1, TWO, ALL)).isEmpty();

        assertThat(looks(founder, 1, TWO, ALL)).get().asString().contains("a node that is gone");
        assertThat(looks(new Watch(NodeAddress.parse("d:1"), FOUNDERS), LONG, TWO, ALL))
                .isEmpty();
    }
}
