id: sum
kind: derivation
title: The variance of a sum
prompt: Let $X$ and $Y$ be uncorrelated. Show that their variances add.
symbols: {X: {domain: random}, Y: {domain: random}}
assume: ["Cov(X, Y) = 0"]
goal: Var(X + Y) = Var(X) + Var(Y)
