package descent

// Gradient descent steps along the gradient itself. It is stochastic when the gradient is.
var sgd = &Rule{Name: "sgd", Title: "SGD", Equation: "x ← x − α·g", Apply: func(*Method, *Points) {}}
