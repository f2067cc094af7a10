package io.cairngraph.search;

import org.apache.tinkerpop.gremlin.structure.Element;

/**
 * One result of a search.
 *
 * @param score higher for a better match; NaN from a geo search
 * @param distance in metres from a geo search's place, or between two vectors under the Euclidean metric; otherwise NaN
 */
public record Hit(Element element, double score, double distance) {}
