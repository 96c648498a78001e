// Package fields is the Fields screen, and the table that the show command prints. It puts what two
// definitions read from a card side by side, with the field number between them as the spine.
//
// Read row.go first. A tree pairs the nodes of the two readings into rows, and an outline is the rows that the
// folds and the filter leave in sight. Each key makes the next outline in a job. To draw a row, a painter asks
// each side for its cell, and fits the cells into columns that were measured on the outline's rows.
package fields
