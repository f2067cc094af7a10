package io.cairngraph.process.cost;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Bytes;
import io.cairngraph.process.logical.Ranking;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ranges of one index that cover some conditions: points for its first keys, then spans of the next.
 *
 * @param home the vertex whose partition holds all of the entries, or -1
 * @param ranked whether each range is in the order that was asked for
 * @param narrows whether the ranges say more than that the first key exists
 * @param isPoint whether each range has one value of every key
 * @param rankedByLast whether the order that was asked for is that of the last key
 * @param atMostOne whether each range holds one entry at most
 */
record IndexRanges(
        IndexDefinition index,
        List<KeyRange> ranges,
        int home,
        boolean ranked,
        boolean narrows,
        boolean isPoint,
        boolean rankedByLast,
        boolean atMostOne,
        boolean mayRepeat,
        List<Condition.Has> used) {
    /** Bounds the product of several keys' points. One key alone may have any number. */
    private static final int MAX_COMBINATIONS = 4096;

    /** Null if nothing is known about the index's first key, so that a wanted element may have no entry. */
    @SuppressWarnings("ReferenceEquality") // Span.ANY is one object.
    static @Nullable IndexRanges of(Catalog catalog, IndexDefinition index, Search search, List<Condition> conditions) {
        int firstKey = index.keyIds().get(0);
        if (!Reserved.isEnd(firstKey) && !mentions(conditions, catalog.keyName(firstKey))) {
            return null;
        }
        List<byte[]> prefixes = List.of(Bytes.EMPTY);
        List<Span> last = null;
        List<Condition.Has> used = new ArrayList<>(2);
        Ranking ranking = search.ranking();
        boolean ranked = false;
        boolean narrows = false;
        int bound = 0;
        for (int keyId : index.keyIds()) {
            KeyValues values = new KeyValues(index.label(), keyId);
            List<Span> spans =
                    Reserved.isEnd(keyId) ? search.endSpans(keyId) : spans(catalog, keyId, values, conditions, used);
            if (spans == null) {
                break;
            }
            if (prefixes.size() > 1 && (long) prefixes.size() * spans.size() > MAX_COMBINATIONS) {
                break;
            }
            ranked |= ranking != null && catalog.keyId(ranking.key()) == keyId && values.servesOrder(ranking);
            narrows |= spans != Span.ANY && !(bound == 0 && Reserved.isEnd(keyId));
            bound++;
            if (!arePoints(spans)) {
                last = spans;
                break;
            }
            prefixes = extend(prefixes, spans);
        }
        if (bound == 0) {
            return null;
        }
        List<KeyRange> ranges = new ArrayList<>(prefixes.size());
        for (byte[] prefix : prefixes) {
            if (last == null) {
                ranges.add(KeyRange.withPrefix(prefix));
            } else {
                last.forEach(span ->
                        ranges.add(new KeyRange(Bytes.join(prefix, span.from()), Bytes.join(prefix, span.to()))));
            }
        }
        boolean mayRepeat = false;
        for (int keyId : index.keyIds()) {
            mayRepeat |= index.label().mayRepeat(keyId);
        }
        boolean isPoint = last == null && bound == index.keyIds().size();
        boolean rankedByLast = ranked
                && ranking != null
                && catalog.keyId(ranking.key())
                        == index.keyIds().get(index.keyIds().size() - 1);
        int home = index.isVertexCentric() ? search.end(index.keyIds().get(0)) : -1;
        return new IndexRanges(
                index,
                ranges,
                home,
                ranked,
                narrows,
                isPoint,
                rankedByLast,
                index.unique() && isPoint,
                mayRepeat,
                used);
    }

    @SuppressWarnings("ReferenceEquality")
    private static @Nullable List<Span> spans(
            Catalog catalog, int keyId, KeyValues values, List<Condition> conditions, List<Condition.Has> used) {
        List<Span> spans = null;
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Has has && catalog.keyId(has.key()) == keyId) {
                List<Span> own = values.spans(has.predicate());
                // With several values, each condition may be met by another one, so they cannot be intersected.
                if (spans == null || spans == Span.ANY || (own != Span.ANY && !values.mayRepeat())) {
                    spans = spans == null || spans == Span.ANY ? own : Span.intersection(spans, own);
                    used.add(has);
                }
            }
        }
        return spans;
    }

    private static boolean mentions(List<Condition> conditions, String key) {
        for (int i = 0; i < conditions.size(); i++) {
            if (conditions.get(i) instanceof Condition.Has has && has.key().equals(key)) {
                return true;
            }
        }
        return false;
    }

    private static boolean arePoints(List<Span> spans) {
        for (Span span : spans) {
            if (!span.isPoint()) {
                return false;
            }
        }
        return true;
    }

    private static List<byte[]> extend(List<byte[]> prefixes, List<Span> points) {
        List<byte[]> longer = new ArrayList<>(prefixes.size() * points.size());
        for (byte[] prefix : prefixes) {
            for (Span point : points) {
                longer.add(Bytes.join(prefix, point.from()));
            }
        }
        return longer;
    }
}
