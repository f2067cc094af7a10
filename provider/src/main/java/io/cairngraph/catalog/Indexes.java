package io.cairngraph.catalog;

import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The index definitions as one commit left them. Immutable. */
public final class Indexes {
    public static final Indexes NONE = new Indexes(List.of());

    private final List<IndexDefinition> all;
    private final boolean hasSearch;
    private final IntObjectHashMap<List<IndexDefinition>> byLabel = new IntObjectHashMap<>();

    public Indexes(List<IndexDefinition> all) {
        this.all = List.copyOf(all);
        this.hasSearch = all.stream().anyMatch(IndexDefinition::isSearch);
        all.stream().collect(Collectors.groupingBy(index -> index.label().id())).forEach(byLabel::put);
    }

    public List<IndexDefinition> all() {
        return all;
    }

    public List<IndexDefinition> on(Label label) {
        return byLabel.getOrDefault(label.id(), List.of());
    }

    public boolean hasSearch() {
        return hasSearch;
    }

    public Optional<IndexDefinition> named(String name) {
        return all.stream().filter(index -> index.name().equals(name)).findFirst();
    }

    public Optional<IndexDefinition> withId(int id) {
        return all.stream().filter(index -> index.id() == id).findFirst();
    }

    Indexes replacing(int id, @Nullable IndexDefinition index) {
        return new Indexes(Stream.concat(all.stream().filter(other -> other.id() != id), Stream.ofNullable(index))
                .sorted(Comparator.comparingInt(IndexDefinition::id))
                .toList());
    }
}
