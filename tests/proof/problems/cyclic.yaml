id: cyclic
kind: derivation
title: The trace of a product
prompt: Show from the entries that $\operatorname{tr}(AB) = \operatorname{tr}(BA)$.
symbols: {A: {shape: [m, n]}, B: {shape: [n, m]}}
goal: tr(A B) = tr(B A)
