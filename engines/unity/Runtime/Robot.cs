using System;
using UnityEngine;

namespace Pitcrew
{
    /// <summary>A baked robot. Set its controls, which hold until they are changed.</summary>
    public class Robot : MonoBehaviour
    {
        [Range(-1, 1)] public float throttle, steer;
        [Range(0, 1)] public float spin;
        public bool fire;

        [Tooltip("In metres a second.")] public float topSpeed;
        public float straight, turn, steering;

        /// <summary>A fast spinner met something. It has the share of its top speed that it had.</summary>
        public event Action<Collision, float> Bit;

        // What is asked of the wheels, as shares of the top speed.
        float ahead, right;

        void OnEnable()
        {
            // Unity keeps none of these in a prefab.
            foreach (var body in GetComponentsInChildren<Rigidbody>())
            {
                body.maxAngularVelocity = 1000;
                body.solverIterations = 16;
                body.sleepThreshold = 0;
            }
            // A rotor's shapes may overlap its shaft, so no two of one robot collide.
            var colliders = GetComponentsInChildren<Collider>();
            for (var i = 0; i < colliders.Length; i++)
            {
                colliders[i].contactOffset = 0.001f;
                for (var j = 0; j < i; j++)
                    if (colliders[i].attachedRigidbody != colliders[j].attachedRigidbody)
                        Physics.IgnoreCollision(colliders[i], colliders[j]);
            }
        }

        void FixedUpdate()
        {
            // More acceleration would spin the tyres, or lift the nose.
            var most = 0.6f * 9.81f * Time.fixedDeltaTime / topSpeed;
            ahead = Mathf.MoveTowards(ahead, throttle * straight, most);
            right = Mathf.MoveTowards(right, Mathf.Clamp(steer * steering, -1, 1) * turn, 3 * most);
        }

        /// <summary>In metres a second, for the left side (1) or the right (-1). Turning comes first.</summary>
        public float Tread(float side)
        {
            var room = 1 - Mathf.Abs(right);
            return (Mathf.Clamp(ahead, -room, room) + side * right) * topSpeed;
        }

        internal void Report(Collision collision, float charge) => Bit?.Invoke(collision, charge);
    }
}
