package io.cairngraph.server.query.syntax;

import java.util.List;

/** A part of a script. Immutable, so threads share it. */
public sealed interface Expression {
    /** Where a mistake in it is marked. */
    Span place();

    /** The parts directly within it. */
    default List<Expression> parts() {
        return List.of();
    }

    /** A number or a string. */
    record Literal(Object value, Span place) implements Expression {}

    /**
     * A string in double quotes that holds {@code $name}, which Groovy would fill in and Gremlin would not.
     *
     * @param names those that follow a dollar sign
     */
    record Template(String value, List<String> names, Span place) implements Expression {}

    /** A variable, constant or type; or, as a link of a chain, a field. */
    record Name(String name, Span place) implements Expression {}

    /** A function or, as a link of a chain, a method or step. {@code new Date()} is a call of {@code Date}. */
    record Call(String name, List<Expression> parts, Span place) implements Expression {}

    /** The link {@code [1]} or {@code [1, 3]}. */
    record Index(List<Expression> parts, Span place) implements Expression {}

    /** The link {@code as Set}, or {@code (long)} before a value. */
    record Cast(String type, Span place) implements Expression {}

    /** A value and the links applied to it in turn. It is flat, so that a long traversal needs no deep recursion. */
    record Chain(List<Expression> parts) implements Expression {
        @Override
        public Span place() {
            return parts.get(parts.size() - 1).place();
        }
    }

    record ListOf(List<Expression> parts, Span place) implements Expression {}

    record SetOf(List<Expression> parts, Span place) implements Expression {}

    /** Keys and values alternate. */
    record MapOf(List<Expression> parts, Span place) implements Expression {}

    record Range(Expression first, Expression last, boolean exclusive, Span place) implements Expression {
        @Override
        public List<Expression> parts() {
            return List.of(first, last);
        }
    }

    /** Only as a statement. */
    record Assignment(Name variable, Expression value) implements Expression {
        @Override
        public Span place() {
            return variable.place();
        }

        @Override
        public List<Expression> parts() {
            return List.of(value);
        }
    }

    /** {@code for (variable in items) { statements }}, only as a statement. The first part gives the items. */
    record Loop(Name variable, List<Expression> parts) implements Expression {
        @Override
        public Span place() {
            return variable.place();
        }
    }
}
