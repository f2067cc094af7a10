package io.cairngraph.process.computer;

import io.cairngraph.process.algorithm.VertexSet;
import io.cairngraph.structure.Internals;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.computer.Memory;
import org.apache.tinkerpop.gremlin.process.computer.VertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.traversal.TraversalVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.util.ComputerGraph;
import org.apache.tinkerpop.gremlin.process.computer.util.ImmutableMemory;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.structure.util.Host;

/** Runs a vertex program as written: every vertex in each iteration, until the program ends it. */
final class Supersteps<M> {
    private final VertexProgram<M> program;
    private final ComputedGraph graph;
    private final ProgramMemory memory;
    private final Partitions partitions;

    Supersteps(VertexProgram<M> program, ComputedGraph graph, ProgramMemory memory, Partitions partitions) {
        this.program = program;
        this.graph = graph;
        this.memory = memory;
        this.partitions = partitions;
    }

    void run() {
        program.setup(memory);
        Mail<M> received = new Mail<>(graph);
        while (true) {
            partitions.stage(
                    "iteration " + memory.getIteration(),
                    graph.extract().members().size());
            memory.publish();
            Mail<M> sent = new Mail<>(graph);
            iterate(received, sent);
            received = sent;
            memory.publish();
            if (program.terminate(memory)) {
                return;
            }
            memory.incrIteration();
        }
    }

    private void iterate(Mail<M> received, Mail<M> sent) {
        // Copied here, on one thread, and afresh for each iteration, as TinkerPop's programs expect.
        List<VertexProgram<M>> copies =
                Stream.generate(program::clone).limit(partitions.size()).toList();
        List<ProgramMemory.OfWorker> memories =
                Stream.generate(memory::forWorker).limit(partitions.size()).toList();
        Predicate<ViewVertex> hasWork =
                Internals.of(graph.view()).optimizes() && program instanceof TraversalVertexProgram traversing
                        ? busyVertices(traversing, received)
                        : vertex -> true;
        partitions
                .all(worker -> work(worker, copies.get(worker), memories.get(worker), hasWork, received, sent))
                .forEach(memory::merge);
    }

    private ProgramMemory.OfWorker work(
            int worker,
            VertexProgram<M> copy,
            ProgramMemory.OfWorker own,
            Predicate<ViewVertex> hasWork,
            Mail<M> received,
            Mail<M> sent) {
        Memory readOnly = new ImmutableMemory(own);
        Post<M> post =
                new Post<>(graph, received, sent, copy.getMessageCombiner().orElse(null));
        VertexSet members = graph.extract().members();
        copy.workerIterationStart(readOnly);
        partitions.share(worker, members.size(), member -> {
            ViewVertex vertex = graph.vertex(members.ordinal(member));
            if (hasWork.test(vertex)) {
                copy.execute(ComputerGraph.vertexProgram(vertex, copy), post.messenger(vertex), own);
            }
        });
        copy.workerIterationEnd(readOnly);
        return own;
    }

    /** A traversal does nothing at a vertex where no traverser starts, waits or arrives, but takes long to find that out. */
    private Predicate<ViewVertex> busyVertices(TraversalVertexProgram traversing, Mail<M> received) {
        Set<Object> sentByMaster = new HashSet<>();
        for (Traverser.Admin<Object> traverser :
                Objects.requireNonNull(memory.<TraverserSet<Object>>get(TraversalVertexProgram.ACTIVE_TRAVERSERS))) {
            sentByMaster.add(Host.getHostingVertex(traverser.get()));
        }
        if (!memory.isInitialIteration()) {
            Column waiting = graph.column(TraversalVertexProgram.ACTIVE_TRAVERSERS);
            return vertex -> received.hasGlobal(vertex.index())
                    || waiting.hasValue(vertex.index())
                    || sentByMaster.contains(vertex);
        }
        Column halted = graph.column(TraversalVertexProgram.HALTED_TRAVERSERS);
        Predicate<ViewVertex> resumes = vertex -> halted.hasValue(vertex.index());
        if (!(traversing.getTraversal().get().getStartStep() instanceof GraphStep<?, ?> start)) {
            return resumes;
        }
        if (start.returnsEdge() || start.getIds().length == 0) {
            return vertex -> true;
        }
        // The program compares ids as text.
        Set<String> ids = Arrays.stream(start.getIds()).map(String::valueOf).collect(Collectors.toSet());
        return resumes.or(vertex -> ids.contains(vertex.id().toString()));
    }
}
