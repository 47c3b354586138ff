id: projector
kind: derivation
title: The hat matrix is idempotent
prompt: Let $H = X (X^T X)^{-1} X^T$. Show that $H^2 = H$.
symbols: {X: {shape: [m, n]}, H: {shape: [m, m]}}
assume: [det(X^T X) != 0, H = X (X^T X)^-1 X^T]
goal: H^2 = H
