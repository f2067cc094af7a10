package io.cairngraph.process.logical;

import java.util.List;

/** Apart from {@link Criterion}, which each of its records initialises: two threads could otherwise wait for each other there. */
public interface CriterionConstants {
    Criterion ALWAYS = new Criterion.And(List.of());
    Criterion NEVER = new Criterion.Or(List.of());
}
