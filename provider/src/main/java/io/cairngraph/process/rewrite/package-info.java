/**
 * Pure functions from a plan to one with the same answer, one to a file. Each rests on the demand that the rest of the plan
 * makes, never on an estimate, and each can be turned off alone.
 */
@NullMarked
package io.cairngraph.process.rewrite;

import org.jspecify.annotations.NullMarked;
