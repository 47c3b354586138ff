id: system
kind: derivation
title: Elimination
prompt: Solve $x + y + z = 6$, $x - y + z = 2$, $2x + y - z = 1$.
assume: [x + y + z = 6, x - y + z = 2, 2x + y - z = 1]
goal: x = 1 and y = 2 and z = 3
