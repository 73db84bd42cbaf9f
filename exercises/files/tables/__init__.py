"""Tables as people type, paste and save them.

`rows` cuts text into cells and `shapes` places the cells of a triangle, for answers and for data alike.
An answer's names are known beforehand. Those of a problem's data are not, and `data` finds them.
"""
