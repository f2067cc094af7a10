package io.cairngraph.process.logical;

/** Apart from {@link Expr}, which each of its records initialises: two threads could otherwise wait for each other there. */
public interface ExprConstants {
    Expr CURRENT = new Expr.Current();
}
