# Six points on a line, each named by its value, from lecture slides.
problem:
  method: single
  points: {"18": [18], "22": [22], "25": [25], "42": [42], "27": [27], "43": [43]}
