id: logistic
kind: derivation
title: The slope of the logistic function
prompt: Let $s = 1/(1 + e^{-x})$. Show that $ds/dx = s(1 - s)$.
assume: [s = 1/(1 + exp(-x))]
goal: ds/dx = s (1 - s)
