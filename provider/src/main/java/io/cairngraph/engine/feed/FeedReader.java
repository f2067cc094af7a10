package io.cairngraph.engine.feed;

import io.cairngraph.GraphChange;
import io.cairngraph.GraphChange.Image;
import io.cairngraph.GraphChange.Operation;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.FeedRecord;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.Sortable;
import io.cairngraph.engine.tx.Access;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives stored feed entries their present names, and leaves out what the reader may not see. */
record FeedReader(Catalog catalog, Access access) {
    Optional<GraphChange> read(String position, long commit, long time, FeedRecord.Entry entry) {
        Label label = entry.labelId() == 0 ? null : catalog.label(entry.labelId());
        List<FeedRecord.End> ends = entry.ends();
        if (label != null
                && !(access.sees(label) && ends.stream().allMatch(end -> access.sees(catalog.label(end.labelId()))))) {
            return Optional.empty();
        }
        Image before = image(label, entry.before());
        Image after = image(label, entry.after());
        // That a hidden key changed is hidden too.
        if (access.hidesAnything()
                && entry.operation() == Operation.UPDATE
                && Arrays.equals(comparable(before), comparable(after))) {
            return Optional.empty();
        }
        return Optional.of(new GraphChange(
                position,
                commit,
                Instant.EPOCH.plus(time, ChronoUnit.MICROS),
                entry.operation(),
                label != null && label.kind() == ElementKind.EDGE,
                label == null ? null : label.name(),
                entry.id(),
                ends.isEmpty() ? null : ends.get(0).id(),
                ends.isEmpty() ? null : ends.get(1).id(),
                before,
                after,
                entry.cascades()));
    }

    /** As bytes, since values may be arrays. */
    private static byte[] comparable(@Nullable Image image) {
        return image == null ? Bytes.EMPTY : Sortable.encode(List.of(image.values(), image.meta()));
    }

    private @Nullable Image image(@Nullable Label label, @Nullable List<Occurrence> properties) {
        if (label == null || properties == null) {
            return null;
        }
        Image image = new Image(new LinkedHashMap<>(), new LinkedHashMap<>());
        Map<Integer, List<Occurrence>> byKey = properties.stream()
                .collect(Collectors.groupingBy(Occurrence::keyId, LinkedHashMap::new, Collectors.toList()));
        named(label, byKey).forEach((key, occurrences) -> {
            List<Object> values = new ArrayList<>();
            List<Map<String, Object>> meta = new ArrayList<>();
            for (Occurrence occurrence : occurrences) {
                values.add(occurrence.value());
                meta.add(named(label, occurrence.meta()));
            }
            image.values().put(key, label.kind() == ElementKind.VERTEX ? values : values.get(0));
            if (meta.stream().anyMatch(each -> !each.isEmpty())) {
                image.meta().put(key, meta);
            }
        });
        return image;
    }

    private <V> Map<String, V> named(Label label, Map<Integer, V> byKeyId) {
        Map<String, V> named = new LinkedHashMap<>();
        byKeyId.forEach((keyId, value) -> named.put(catalog.keyName(keyId), value));
        named.keySet().removeIf(key -> !access.sees(label, key));
        return named;
    }
}
