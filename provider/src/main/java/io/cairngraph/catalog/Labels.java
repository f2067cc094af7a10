package io.cairngraph.catalog;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/** An immutable list of labels. A longer one shares its array, so only the newest may be added to. */
final class Labels extends AbstractList<Label> implements RandomAccess {
    private final Label[] items;
    private final int size;

    Labels() {
        this(new Label[0], 0);
    }

    private Labels(Label[] items, int size) {
        this.items = items;
        this.size = size;
    }

    Labels with(Label label) {
        Label[] room = size < items.length ? items : Arrays.copyOf(items, 2 * size + 8);
        room[size] = label;
        return new Labels(room, size + 1);
    }

    Labels withoutRetired() {
        Label[] live = stream().filter(label -> !label.isRetired()).toArray(Label[]::new);
        return new Labels(live, live.length);
    }

    @Override
    public Label get(int index) {
        return items[Objects.checkIndex(index, size)];
    }

    @Override
    public int size() {
        return size;
    }
}
