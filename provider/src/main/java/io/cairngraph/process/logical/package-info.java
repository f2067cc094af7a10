/**
 * The logical plan: what a traversal means, as immutable records. It holds no values, only the numbers of parameters, so
 * two traversals of one shape have equal plans. Each node says once what it reads, what effects it has, and what it
 * needs of the rows before it.
 */
@NullMarked
package io.cairngraph.process.logical;

import org.jspecify.annotations.NullMarked;
