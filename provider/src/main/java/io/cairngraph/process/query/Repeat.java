package io.cairngraph.process.query;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** {@code repeat()} over vertices, one round at a time. Results come out as soon as they are found. */
final class Repeat extends Stage {
    /** The row that {@code until()} and {@code emit()} look at, which is also the result. */
    final Slot output = new Slot(Slot.Kind.VERTEX);

    final @Nullable Slot path;
    final Bulk bulk = new Bulk();
    /** How many rounds the row in {@link #output} has finished. */
    final Slot loops = new Slot(Slot.Kind.VALUE);

    /** The row that the body starts from. */
    final Slot bodyStart = new Slot(Slot.Kind.VERTEX);

    final @Nullable Slot bodyPath;
    final Bulk bodyBulk = new Bulk();
    final Slot bodyLoops = new Slot(Slot.Kind.VALUE);
    final Operator feed = new Feed();
    final List<Distinct> distincts = new ArrayList<>(0);

    /**
     * @param allStartsAtOnce whether all input rows enter the first round together, or each runs to its end alone
     * @param visitsOnce whether a vertex that was reached before may be dropped
     */
    record Rules(
            Shape body,
            BooleanSupplier until,
            boolean untilFirst,
            BooleanSupplier emit,
            boolean emitFirst,
            boolean allStartsAtOnce,
            boolean visitsOnce) {}

    private final Shape start;
    private final VertexSet visited;

    @SuppressWarnings("NullAway.Init") // The body is compiled against this operator's slots, and so after it is made.
    private Rules rules;

    private Level running;
    private Level waiting;
    private boolean inRound;
    private boolean admitting = true;
    private int round;

    Repeat(Shape shape) {
        super(shape);
        this.start = shape.copy();
        this.path = shape.path == null ? null : new Slot(Slot.Kind.VALUE);
        this.bodyPath = shape.path == null ? null : new Slot(Slot.Kind.VALUE);
        this.visited = new VertexSet(run);
        this.running = new Level(run);
        this.waiting = new Level(run);
    }

    void follow(Rules newRules) {
        rules = newRules;
    }

    @Override
    boolean next() {
        while (true) {
            run.tick();
            if (inRound) {
                inRound = rules.body().operator.next();
                if (inRound && finishesRound()) {
                    return true;
                }
            } else if (admitting && input.next()) {
                admitting = rules.allStartsAtOnce();
                round = 0;
                load(start);
                if (enters()) {
                    return true;
                }
            } else if (waiting.size() > 0) {
                startRound();
            } else if (admitting) {
                return false;
            } else {
                admitting = true;
                visited.clear();
            }
        }
    }

    private void startRound() {
        Level finished = running;
        running = waiting;
        waiting = finished;
        waiting.clear();
        bodyLoops.value = round++;
        rules.body().operator.reset();
        inRound = true;
        admitting = false;
    }

    /** Whether the row that the body gave is a result. */
    private boolean finishesRound() {
        if (rules.visitsOnce() && !visited.add(rules.body().current.vertex)) {
            return false;
        }
        load(rules.body());
        if (!rules.untilFirst() && rules.until().getAsBoolean()) {
            return true;
        }
        boolean emitted = !rules.emitFirst() && rules.emit().getAsBoolean();
        boolean again = enters();
        if (emitted && again) {
            // TinkerPop gives the row twice here: once for emit(), and once for the until() that stands first.
            bulk.value *= 2;
        }
        return emitted || again;
    }

    /** Queues the row for the next round unless it is done, and says whether it is a result. */
    private boolean enters() {
        if (rules.untilFirst() && rules.until().getAsBoolean()) {
            return true;
        }
        waiting.add(output.vertex, path, bulk.value);
        return rules.emitFirst() && rules.emit().getAsBoolean();
    }

    private void load(Shape row) {
        output.vertex = row.current.vertex;
        bulk.value = row.bulk.value;
        if (path != null && row.path != null) {
            path.value = row.path.value;
        }
        if (!(loops.value instanceof Integer shown && shown == round)) {
            loops.value = round;
        }
    }

    @Override
    void forget() {
        inRound = false;
        admitting = true;
        waiting.clear();
        visited.clear();
        distincts.forEach(Distinct::forgetAll);
    }

    private final class Feed extends Operator {
        private int position;

        @Override
        boolean next() {
            if (position == running.size()) {
                return false;
            }
            running.restore(position++, bodyStart, bodyPath, bodyBulk);
            return true;
        }

        @Override
        void reset() {
            position = 0;
        }
    }
}
