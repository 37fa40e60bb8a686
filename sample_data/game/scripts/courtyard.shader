textures/sky
{
    surfaceparm sky
    skyParms - 512 -
    {
        map textures/clouds.png
        tcMod scale 3 3
        tcMod scroll 0.01 0.02
    }
}

textures/grate
{
    cull none
    {
        map textures/grate.png
        alphaFunc GE128
        rgbGen vertex
    }
}

textures/water
{
    {
        map textures/water.png
        blendFunc blend
    }
}

textures/flame
{
    cull none
    {
        map textures/flame.png
        blendFunc add
    }
}
