/** Starts Ignite's own nodes as child processes, with the settings that Cairn needs. No code of Cairn's runs in them. */
@NullMarked
package io.cairngraph.ignite.node;

import org.jspecify.annotations.NullMarked;
