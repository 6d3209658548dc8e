def slope(function, at, step=1e-4):
    return (function(at + step) - function(at - step)) / (2 * step)
