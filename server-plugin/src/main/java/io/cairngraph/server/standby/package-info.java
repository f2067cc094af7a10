/**
 * A server that follows another. The standby asks and the primary answers, over the primary's HTTP port: for the list of
 * spaces and the users, for a copy of a space, and for the frames of its commit stream. Each request for frames also confirms
 * what the standby has durably. Nothing here elects a leader: a person promotes.
 */
@NullMarked
package io.cairngraph.server.standby;

import org.jspecify.annotations.NullMarked;
