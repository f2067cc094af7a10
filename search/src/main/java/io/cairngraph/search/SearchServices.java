package io.cairngraph.search;

import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.ServiceProvider;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;

/** {@code cairn.search.text}, {@code geo} and {@code vector}; no part of the Java API. */
public final class SearchServices implements ServiceProvider {
    @Override
    public void register(ServiceRegistry registry) {
        registry.registerService(new SearchService(
                "cairn.search.text",
                Map.of(
                        "query", "the words to look for, as plain text",
                        "match", "any (the default), all or phrase",
                        "fuzzy", "by how many letters a word may differ: 0 (the default), 1 or 2",
                        "prefix", "whether the last word may be unfinished",
                        "slop", "by how many places the words of a phrase may be moved",
                        "syntax", "whether the query is in Lucene's classic syntax"),
                SearchServices::text));
        registry.registerService(new SearchService(
                "cairn.search.geo",
                Map.of(
                        "near", "a point in WKT, or [longitude, latitude]; the nearest come first",
                        "radius", "metres around near",
                        "box", "[west, south, east, north] in degrees",
                        "polygon", "a polygon, or any other shape, in WKT"),
                SearchServices::geo));
        registry.registerService(new SearchService(
                "cairn.search.vector",
                Map.of(
                        "vector", "a list of numbers",
                        "candidates", "how many the walk keeps in view, 100 by default; more miss less",
                        "exact", "whether to compare with every vector"),
                SearchServices::vector));
    }

    private static Search<?> text(Arguments arguments) {
        return Search.text(arguments.required("index", String.class), arguments.required("query", String.class))
                .match(arguments.choice("match", TextSearch.Match.values(), TextSearch.Match.ANY))
                .fuzzy(arguments.has("fuzzy") ? arguments.whole("fuzzy") : 0)
                .slop(arguments.has("slop") ? arguments.whole("slop") : 0)
                .prefix(arguments.flag("prefix"))
                .syntax(arguments.flag("syntax"));
    }

    private static Search<?> geo(Arguments arguments) {
        GeoSearch search = Search.geo(arguments.required("index", String.class));
        if (arguments.optional("near", Object.class).orElse(null) instanceof String point) {
            search.near(point);
        } else if (arguments.has("near")) {
            double[] place = numbers(arguments, "near", 2, "a point in WKT, or [longitude, latitude]");
            search.near(place[0], place[1]);
        }
        if (arguments.has("box")) {
            double[] box = numbers(arguments, "box", 4, "[west, south, east, north]");
            search.box(box[0], box[1], box[2], box[3]);
        }
        arguments.optional("radius", Number.class).ifPresent(metres -> search.radius(metres.doubleValue()));
        arguments.optional("polygon", String.class).ifPresent(search::polygon);
        return search;
    }

    private static double[] numbers(Arguments arguments, String name, int count, String expected) {
        if (arguments.required(name, Object.class) instanceof List<?> items
                && items.size() == count
                && items.stream().allMatch(Number.class::isInstance)) {
            return items.stream()
                    .mapToDouble(item -> ((Number) item).doubleValue())
                    .toArray();
        }
        throw arguments.invalid(name, expected);
    }

    private static Search<?> vector(Arguments arguments) {
        VectorSearch search = new VectorSearch(
                        arguments.required("index", String.class), arguments.required("vector", Object.class))
                .exact(arguments.flag("exact"));
        return arguments.has("candidates") ? search.candidates(arguments.whole("candidates")) : search;
    }
}
