// Gives a robot that Pitcrew exported the settings that Unity does not keep in a prefab.
//
// Put this file anywhere in Assets but an Editor folder. PitcrewImporter adds it to each prefab.
using UnityEngine;

public class PitcrewRobot : MonoBehaviour
{
    [Tooltip("In radians a second. At Unity's own 50, a 30 mm wheel tops out under 1.5 m/s.")]
    public float maxAngularVelocity = 3000;

    [Tooltip("In metres. Unity's own 10 mm suits people, and not a 200 mm robot.")]
    public float contactOffset = 0.001f;

    public int solverIterations = 16;

    void OnEnable()
    {
        foreach (var body in GetComponentsInChildren<Rigidbody>())
        {
            body.maxAngularVelocity = maxAngularVelocity;
            body.solverIterations = solverIterations;
        }
        // A rotor's shapes may overlap its shaft, so no two of one robot collide.
        var colliders = GetComponentsInChildren<Collider>();
        for (var i = 0; i < colliders.Length; i++)
        {
            colliders[i].contactOffset = contactOffset;
            for (var j = 0; j < i; j++)
                if (colliders[i].attachedRigidbody != colliders[j].attachedRigidbody)
                    Physics.IgnoreCollision(colliders[i], colliders[j]);
        }
    }
}
