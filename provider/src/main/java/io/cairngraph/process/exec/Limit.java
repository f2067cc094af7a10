package io.cairngraph.process.exec;

import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code range()}, which counts by bulk. */
public final class Limit extends Stage {
    private final Bulk bulk = new Bulk();
    private final Bulk inputBulk;
    private final Node.Limit node;
    private final List<Slot> rounds = new ArrayList<>(0);
    private final Map<List<@Nullable Object>, long[]> seenByRound = new HashMap<>();
    private final long[] seenInAll = {0};

    private Limit(Layout layout, Node.Limit node) {
        super(layout);
        this.inputBulk = layout.bulk;
        this.node = node;
        for (int loop = 0; node.perRound() && loop < layout.depth; loop++) {
            rounds.add(layout.rounds(loop));
        }
    }

    public static void append(Layout layout, Node.Limit node) {
        Limit limit = new Limit(layout, node);
        layout.operator = limit;
        layout.bulk = limit.bulk;
    }

    @Override
    public boolean next() {
        while (node.perRound() || seenInAll[0] < node.high()) {
            if (!input.next()) {
                return false;
            }
            long[] seen = node.perRound() ? seenInRound() : seenInAll;
            long first = Math.max(seen[0], node.low());
            seen[0] += Math.min(inputBulk.value, node.high() - seen[0]);
            if (seen[0] > first) {
                bulk.value = seen[0] - first;
                return true;
            }
        }
        if (node.polls()) {
            input.next();
        }
        return false;
    }

    private long[] seenInRound() {
        List<@Nullable Object> round = new ArrayList<>(rounds.size());
        rounds.forEach(slot -> round.add(slot.value));
        return seenByRound.computeIfAbsent(round, absent -> new long[1]);
    }

    @Override
    protected void forget() {
        seenInAll[0] = 0;
        if (node.perRound()) {
            seenByRound.clear();
        }
    }
}
