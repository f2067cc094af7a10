/**
 * One open space, wired together from the packages below, and the places where spaces are kept. The engine works in
 * ordinals, key ids and rows, and knows no traversal.
 */
@NullMarked
package io.cairngraph.engine;

import org.jspecify.annotations.NullMarked;
