package io.cairngraph.process.computer;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.computer.MapReduce;
import org.apache.tinkerpop.gremlin.process.computer.Memory;
import org.apache.tinkerpop.gremlin.process.computer.MemoryComputeKey;
import org.apache.tinkerpop.gremlin.process.computer.VertexProgram;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/**
 * A job's shared memory. The master sets values between iterations. During one, workers read what was there at its start,
 * and add to copies of their own, which are merged at its end.
 */
final class ProgramMemory implements Memory.Admin {
    private final Map<String, MemoryComputeKey<?>> declared = new HashMap<>();
    private final Map<String, @Nullable Object> values = new HashMap<>();

    /** What reads see. TinkerPop's programs rely on a value that the master sets showing only from the next phase on. */
    private Map<String, @Nullable Object> visible = new HashMap<>();

    private int iteration;
    private long runtime;

    ProgramMemory(@Nullable VertexProgram<?> program, List<MapReduce<?, ?, ?, ?, ?>> mapReducers) {
        if (program != null) {
            for (MemoryComputeKey<?> key : program.getMemoryComputeKeys()) {
                declared.put(key.getKey(), key);
            }
        }
        for (MapReduce<?, ?, ?, ?, ?> mapReduce : mapReducers) {
            declared.put(
                    mapReduce.getMemoryKey(),
                    MemoryComputeKey.of(mapReduce.getMemoryKey(), Operator.assign, false, false));
        }
    }

    @Override
    public Set<String> keys() {
        return Collections.unmodifiableSet(visible.keySet());
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As TinkerPop declares it.
    public <R> @Nullable R get(String key) {
        Object value = visible.get(key);
        if (value == null && !visible.containsKey(key)) {
            throw Memory.Exceptions.memoryDoesNotExist(key);
        }
        return (R) value;
    }

    @Override
    public void set(String key, @Nullable Object value) {
        declared(key);
        values.put(key, value);
    }

    @Override
    public void add(String key, Object value) {
        declared(key);
        throw Memory.Exceptions.memoryAddOnlyDuringVertexProgramExecute(key);
    }

    @SuppressWarnings("unchecked") // The program answers for the types of its keys.
    private MemoryComputeKey<Object> declared(String key) {
        MemoryComputeKey<?> found = declared.get(key);
        if (found == null) {
            throw GraphComputer.Exceptions.providedKeyIsNotAMemoryComputeKey(key);
        }
        return (MemoryComputeKey<Object>) found;
    }

    @Override
    public int getIteration() {
        return iteration;
    }

    @Override
    public void setIteration(int number) {
        iteration = number;
    }

    @Override
    public long getRuntime() {
        return runtime;
    }

    @Override
    public void setRuntime(long milliseconds) {
        runtime = milliseconds;
    }

    void publish() {
        visible = new HashMap<>(values);
    }

    OfWorker forWorker() {
        return new OfWorker();
    }

    void merge(OfWorker worker) {
        worker.added.forEach(
                (key, value) -> reduce(values, key, value, declared(key).getReducer()));
    }

    private static void reduce(
            Map<String, @Nullable Object> into, String key, @Nullable Object value, BinaryOperator<Object> reducer) {
        Object earlier = into.get(key);
        into.put(key, earlier == null ? value : reducer.apply(earlier, value));
    }

    void finish(long milliseconds) {
        runtime = milliseconds;
        values.keySet().removeIf(key -> declared(key).isTransient());
        publish();
    }

    @Override
    public String toString() {
        return StringFactory.memoryString(this);
    }

    /** The memory as one worker has it during one iteration. */
    final class OfWorker implements Memory {
        private final Map<String, @Nullable Object> added = new HashMap<>();

        /** Its own copies, since a reducer may hold a traversal. */
        private final Map<String, BinaryOperator<Object>> reducers = new HashMap<>();

        private final Set<String> broadcast = visible.keySet().stream()
                .filter(key -> declared(key).isBroadcast())
                .collect(Collectors.toUnmodifiableSet());

        OfWorker() {
            declared.keySet()
                    .forEach(key -> reducers.put(key, declared(key).clone().getReducer()));
        }

        @Override
        public Set<String> keys() {
            return broadcast;
        }

        @Override
        @SuppressWarnings("TypeParameterUnusedInFormals") // As TinkerPop declares it.
        public <R> @Nullable R get(String key) {
            if (!broadcast.contains(key)) {
                throw Memory.Exceptions.memoryDoesNotExist(key);
            }
            return ProgramMemory.this.get(key);
        }

        @Override
        public void set(String key, Object value) {
            declared(key);
            throw Memory.Exceptions.memorySetOnlyDuringVertexProgramSetUpAndTerminate(key);
        }

        @Override
        public void add(String key, Object value) {
            BinaryOperator<Object> reducer = reducers.get(key);
            reduce(added, key, value, reducer != null ? reducer : declared(key).getReducer());
        }

        @Override
        public int getIteration() {
            return iteration;
        }

        @Override
        public long getRuntime() {
            return runtime;
        }

        @Override
        public String toString() {
            return StringFactory.memoryString(this);
        }
    }
}
