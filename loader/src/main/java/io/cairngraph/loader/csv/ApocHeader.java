package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.table.Column;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.PlainHeader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The header of Neo4j's {@code apoc.export.csv}: {@code _id,_labels}, the nodes' properties, {@code _start,_end,_type}
 * and the relationships' properties. A row fills one half. With {@code useTypes}, a name ends in its type.
 */
final class ApocHeader {
    private ApocHeader() {}

    static boolean matches(List<String> header) {
        return (find(header, "_id") >= 0 && find(header, "_labels") >= 0) || startOfEdges(header) >= 0;
    }

    private static int find(List<String> header, String name) {
        return header.stream()
                .map(each -> StringUtils.substringBefore(each, ':'))
                .toList()
                .indexOf(name);
    }

    private static int startOfEdges(List<String> header) {
        return find(header, "_end") >= 0 && find(header, "_type") >= 0 ? find(header, "_start") : -1;
    }

    static List<Layout> parse(List<String> header, LoadOptions options) {
        IdType type = options.get(LoadOption.ID_TYPE, IdType.AUTO);
        int id = find(header, "_id");
        int start = startOfEdges(header);
        List<Layout> layouts = new ArrayList<>();
        if (id >= 0 && find(header, "_labels") >= 0) {
            Layout nodes = half(header, 0, start < 0 ? header.size() : start, options);
            nodes.id = new Column.Id(id, type);
            nodes.idRequired = true;
            nodes.labelCells.add(find(header, "_labels"));
            nodes.labelsOfCell = text -> List.of(StringUtils.split(text, ':'));
            nodes.takes = row -> start < 0 || row.isEmpty(start);
            layouts.add(nodes);
        }
        if (start >= 0) {
            Layout relationships = half(header, layouts.isEmpty() ? 0 : start, header.size(), options);
            relationships.from = new Column.Id(start, type);
            relationships.to = new Column.Id(find(header, "_end"), type);
            relationships.labelCells.add(find(header, "_type"));
            if (!layouts.isEmpty()) {
                relationships.takes = row -> !row.isEmpty(start);
            }
            layouts.add(relationships);
        }
        return layouts;
    }

    private static Layout half(List<String> header, int from, int to, LoadOptions options) {
        Layout layout = new Layout(header);
        layout.infersJson = true;
        List<Integer> taken = Stream.of("_id", "_labels", "_start", "_end", "_type")
                .map(name -> find(header, name))
                .toList();
        for (int cell = from; cell < to; cell++) {
            String name = header.get(cell);
            TextType type = PlainHeader.declaredType(name);
            String key = type == null ? name : StringUtils.substringBeforeLast(name, ":");
            TextType chosen = Optional.ofNullable(options.typeOf(key)).orElse(type);
            if (name.isEmpty()) {
                layout.nameless.add(cell);
            } else if (!taken.contains(cell)) {
                layout.addProperty(cell, key, chosen, options.zone());
            }
        }
        return layout;
    }
}
