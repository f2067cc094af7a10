package io.cairngraph.process.cost;

import io.cairngraph.IndexType;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchModule;
import io.cairngraph.engine.search.Substrings;
import io.cairngraph.engine.tx.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.jspecify.annotations.Nullable;

/** What one text index can do for {@code containing}, {@code endingWith} and {@code startingWith}. */
final class TextSearches {
    private final Transaction transaction;
    private final Catalog catalog;
    private final IndexDefinition index;
    private final List<Condition.Has> used = new ArrayList<>(1);
    private final @Nullable Substrings wanted;

    TextSearches(Transaction transaction, IndexDefinition index, List<Condition> conditions) {
        this.transaction = transaction;
        this.catalog = transaction.catalog();
        this.index = index;
        boolean usable = index.type() == IndexType.TEXT
                && Boolean.TRUE.equals(index.options().get("substrings"))
                && index.serves(transaction.number())
                && transaction.access().sees(catalog, index)
                && Engine.of(transaction).searchIndexes().followerOrNull(index) != null;
        this.wanted = usable ? allOf(conditions) : null;
    }

    boolean applies() {
        return wanted != null;
    }

    /** Null if there are more candidates than a limit. */
    @Nullable
    Selection select(int limit) {
        SearchModule.Follower follower = Engine.of(transaction).searchIndexes().followerOrNull(index);
        List<Locator> found =
                follower == null || wanted == null ? null : follower.candidates(transaction, wanted, limit);
        return found == null
                ? null
                : new Selection(
                        index.label(),
                        found.stream()
                                .map(element -> element.entry(index, Bytes.EMPTY))
                                .toList(),
                        "index " + index.name() + " substrings " + used);
    }

    /** Here and below, null stands for "any element may match". */
    private @Nullable Substrings allOf(List<Condition> conditions) {
        List<@Nullable Substrings> parts = new ArrayList<>();
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Has has && holdsOnlyStrings(catalog.keyId(has.key()))) {
                Substrings part = of(catalog.keyId(has.key()), has.predicate());
                if (part != null) {
                    parts.add(part);
                    used.add(has);
                }
            } else if (condition instanceof Condition.AnyOf any) {
                List<@Nullable Substrings> branches = new ArrayList<>();
                any.branches().forEach(branch -> branches.add(allOf(branch)));
                parts.add(join(false, branches));
            }
        }
        return join(true, parts);
    }

    /** On any other class these predicates throw, and an index would hide that. */
    private boolean holdsOnlyStrings(int keyId) {
        return index.keyIds().contains(keyId)
                && index.label().columns(keyId).stream().allMatch(column -> column.type() == ValueType.STRING);
    }

    private static @Nullable Substrings of(int keyId, @Nullable P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            List<@Nullable Substrings> parts = new ArrayList<>();
            connective.getPredicates().forEach(part -> parts.add(of(keyId, part)));
            return join(predicate instanceof AndP, parts);
        }
        if (predicate == null || (predicate.getClass() != TextP.class && predicate.getClass() != P.class)) {
            return null;
        }
        Object test = predicate.getBiPredicate();
        return (test == Text.containing || test == Text.endingWith || test == Text.startingWith)
                        && predicate.getValue() instanceof String text
                        && !text.isEmpty()
                ? new Substrings.Piece(keyId, text, test == Text.endingWith)
                : null;
    }

    private static @Nullable Substrings join(boolean all, List<@Nullable Substrings> parts) {
        List<Substrings> known = parts.stream().filter(Objects::nonNull).toList();
        if (known.isEmpty() || (!all && known.size() < parts.size())) {
            return null;
        }
        return all ? new Substrings.All(known) : new Substrings.Any(known);
    }
}
