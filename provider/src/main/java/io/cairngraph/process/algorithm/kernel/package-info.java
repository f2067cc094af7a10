/**
 * Graph algorithms on primitive arrays. A vertex is a number from 0, and nothing here knows the store or a traversal.
 * Unless a kernel says otherwise, its result does not depend on the number of threads.
 */
@NullMarked
package io.cairngraph.process.algorithm.kernel;

import org.jspecify.annotations.NullMarked;
