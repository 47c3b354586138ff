id: residual
kind: derivation
title: The residual is orthogonal to the columns
prompt: Let $\hat\beta = (X^T X)^{-1} X^T y$ and $r = y - X \hat\beta$. Show that $X^T r = 0$.
symbols: {X: {shape: [m, n]}, y: {shape: [m]}, betahat: {shape: [n]}, r: {shape: [m]}}
assume: [betahat = (X^T X)^-1 X^T y, r = y - X betahat]
goal: X^T r = 0
