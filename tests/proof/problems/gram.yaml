id: gram
kind: derivation
title: A Gram matrix has no negative eigenvalue
prompt: Let $A^T A v = \lambda v$ with $v \ne 0$. Show that $\lambda \ge 0$.
symbols: {A: {shape: [m, n]}, v: {shape: [n]}}
assume: [A^T A v = lambda v, v != 0]
goal: lambda >= 0
