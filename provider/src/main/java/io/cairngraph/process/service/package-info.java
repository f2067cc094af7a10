/** The {@code call()} services: thin doors, reachable from every driver, on what the engine does. */
@NullMarked
package io.cairngraph.process.service;

import org.jspecify.annotations.NullMarked;
