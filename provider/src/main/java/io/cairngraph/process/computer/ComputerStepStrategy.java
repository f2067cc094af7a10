package io.cairngraph.process.computer;

import io.cairngraph.process.service.StartService;
import org.apache.tinkerpop.gremlin.process.computer.Computer;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.TraversalVertexProgramStep;
import org.apache.tinkerpop.gremlin.process.computer.traversal.step.map.VertexProgramStep;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;

/**
 * Tells the computer that a job is a step of a traversal. Nobody closes the result graphs of those, so their snapshot is
 * let go with the caller's transaction. It also keeps a read-only traversal from storing what it computes.
 */
final class ComputerStepStrategy extends AbstractTraversalStrategy<TraversalStrategy.VerificationStrategy>
        implements TraversalStrategy.VerificationStrategy {
    static final String IN_TRAVERSAL = "cairn.computer.inTraversal";

    private static final long serialVersionUID = 1L;

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        for (VertexProgramStep step : TraversalHelper.getStepsOfAssignableClass(VertexProgramStep.class, traversal)) {
            Computer computer = step.getComputer();
            if (computer.getResultGraph() != GraphComputer.ResultGraph.NEW
                    && computer.getPersist() != null
                    && computer.getPersist() != GraphComputer.Persist.NOTHING
                    && (computer.getResultGraph() != null || !(step instanceof TraversalVertexProgramStep))) {
                StartService.refuseIfReadOnly(traversal, "A computer that persists to the original graph");
            }
            step.setComputer(computer.configure(IN_TRAVERSAL, true));
        }
    }
}
