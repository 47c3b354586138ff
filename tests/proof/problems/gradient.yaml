id: gradient
kind: derivation
title: The gradient of a squared residual
prompt: Let $f(x) = \|Ax - b\|^2$. Show that $\nabla f = 2 A^T (Ax - b)$.
symbols: {A: {shape: [m, n]}, x: {shape: [n]}, b: {shape: [m]}, f: {}}
assume: [f = norm(A x - b)^2]
goal: grad(f, x) = 2 A^T (A x - b)
