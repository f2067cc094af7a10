package io.cairngraph.process.computer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.computer.MessageCombiner;
import org.apache.tinkerpop.gremlin.process.computer.MessageScope;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one iteration. One with a global scope lies with its receiver. One with a local scope lies with its
 * sender, once, and each neighbour fetches it from there.
 */
final class Mail<M> {
    private static final int LOCKS = 256;

    /** Messages by vertex. */
    static final class Boxes<M> {
        private final @Nullable List<M>[] boxes;
        private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();

        @SuppressWarnings("unchecked")
        Boxes(int size) {
            this.boxes = (List<M>[]) new List<?>[size];
        }

        void put(int index, M message, @Nullable MessageCombiner<M> combiner) {
            synchronized (locks[index % LOCKS]) {
                List<M> box = boxes[index];
                if (box == null) {
                    box = new ArrayList<>(1);
                    boxes[index] = box;
                } else if (combiner != null) {
                    box.set(0, combiner.combine(box.get(0), message));
                    return;
                }
                box.add(message);
            }
        }

        /** @param index -1 for a vertex that takes no part */
        List<M> get(int index) {
            List<M> box = index < 0 ? null : boxes[index];
            return box == null ? List.of() : box;
        }
    }

    private final int size;
    private final Boxes<M> global;
    private final Map<MessageScope.Local<M>, Boxes<M>> local = new ConcurrentHashMap<>();

    Mail(ComputedGraph graph) {
        this.size = graph.extract().all().size();
        this.global = new Boxes<>(size);
    }

    Boxes<M> global() {
        return global;
    }

    boolean hasGlobal(int index) {
        return !global.get(index).isEmpty();
    }

    Boxes<M> local(MessageScope.Local<M> scope) {
        return local.computeIfAbsent(scope, absent -> new Boxes<>(size));
    }

    Map<MessageScope.Local<M>, Boxes<M>> allLocal() {
        return local;
    }
}
