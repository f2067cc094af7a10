/** Long work that can be listed, watched, cancelled and resumed. Knows the store, and nothing of what a job does. */
@NullMarked
package io.cairngraph.engine.job;

import org.jspecify.annotations.NullMarked;
