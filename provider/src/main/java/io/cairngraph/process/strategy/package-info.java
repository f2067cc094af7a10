/**
 * What runs where TinkerPop's own steps do: those of its strategies that keep a traversal's meaning, and Cairn's that
 * make the steps safe. It sees TinkerPop's steps, and nothing of the store.
 */
@NullMarked
package io.cairngraph.process.strategy;

import org.jspecify.annotations.NullMarked;
