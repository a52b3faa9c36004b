"""Reads people's own score sheets, in four steps. Only the second knows of several layouts.

1. `delimited`, `aligned` or `workbook` turns the file into a grid of text cells.
2. `layout` finds the columns of the sides. `transposed` and `by_name` first rearrange their sheets
   into a row for each hand, and `other_layouts` refuses a sheet that would need one of them.
3. `blocks` reads the rows as numbers, in one block for each partie, and `totals` checks their sums.
4. `drafts` scores each block with the checks that a typed line gets.
"""
