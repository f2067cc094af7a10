package io.cairngraph.engine.commit;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.engine.record.Conformance;
import io.cairngraph.engine.record.EdgeRows;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Transaction;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the elements of a commit to their labels' rules. */
public final class RuleCheck {
    private RuleCheck() {}

    static void check(Transaction transaction, @Nullable VertexRecord before, VertexRecord vertex) {
        if (hasRules(transaction.catalog(), vertex.label())) {
            checkDiscreetly(
                    transaction,
                    new StoredElement.OfVertex(vertex),
                    before == null ? vertex.properties() : vertex.propertiesToCheck(before),
                    vertex::has,
                    null);
        }
    }

    static void check(Transaction transaction, Label label, EdgeKey edge, byte[] row) {
        if (hasRules(transaction.catalog(), label)) {
            checkDiscreetly(
                    transaction,
                    new StoredElement.OfEdge(label, edge, row),
                    EdgeRows.properties(label, row),
                    keyId -> false,
                    endsOf(transaction, edge));
        }
    }

    public static Declaration.Join endsOf(Transaction transaction, EdgeKey edge) {
        return new Declaration.Join(
                transaction.labelOf(edge.source()).id(),
                transaction.labelOf(edge.target()).id());
    }

    private static boolean hasRules(Catalog catalog, Label label) {
        return !label.rules().isEmpty() || catalog.rules().space().strict();
    }

    /** The error gives no detail where that could name a key which is hidden from the transaction. */
    private static void checkDiscreetly(
            Transaction transaction,
            StoredElement element,
            List<Occurrence> properties,
            IntPredicate hasUnlisted,
            Declaration.@Nullable Join ends) {
        Catalog catalog = transaction.catalog();
        Label label = element.label();
        try {
            Conformance.check(catalog, label, properties, hasUnlisted, ends, element.id(catalog.ids()));
        } catch (ConstraintException e) {
            Stream<Integer> keyIds = Stream.concat(
                    properties.stream().map(Occurrence::keyId),
                    Conformance.inForce(label).stream().flatMap(declaration -> declaration.keys().keySet().stream()));
            throw keyIds.allMatch(keyId -> transaction.shows(label, keyId))
                    ? e
                    : new ConstraintException("The " + label + " " + label.kind() + " " + element.id(catalog.ids())
                            + " does not conform to its label's schema.");
        }
    }
}
