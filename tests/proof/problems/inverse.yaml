id: inverse
kind: derivation
title: The inverse of a product
prompt: Let $A$ and $B$ be invertible. Show that $(AB)^{-1} = B^{-1} A^{-1}$.
symbols: {A: {shape: [n, n]}, B: {shape: [n, n]}}
assume: [det(A) != 0, det(B) != 0]
goal: (A B)^-1 = B^-1 A^-1
