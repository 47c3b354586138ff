id: similar
kind: derivation
title: Similar matrices have one determinant
prompt: Let $P$ be invertible and $B = P^{-1} A P$. Show that $\det B = \det A$.
symbols: {A: {shape: [n, n]}, B: {shape: [n, n]}, P: {shape: [n, n]}}
assume: [det(P) != 0, B = P^-1 A P]
goal: det(B) = det(A)
